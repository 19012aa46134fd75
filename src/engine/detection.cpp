#include "engine/detection.hpp"

#include <algorithm>
#include <cmath>

#include "detect/findings.hpp"
#include "detect/placing.hpp"
#include "detect/sections.hpp"
#include "engine/lines.hpp"
#include "engine/recordings.hpp"
#include "project/requests/stages.hpp"
#include "project/requests/targets.hpp"

namespace rootecho::engine {
namespace {

/// With its outline and its picks.
constexpr std::size_t target_bytes = 4096;

Result<detect::SectionSightings> search_span(Engine& engine, const LineRef& line, Method method,
                                             const detect::Span& span, std::vector<Stage>* stages = nullptr) {
  const auto prepared = prepared_line(engine, line, span.first, span.count);
  if (!prepared) return failure(prepared);
  const StageTimer timer = engine.timed("detect");
  const process::Prepared& stretch = **prepared;
  detect::Section section{stretch.cleaned, stretch.raw, stretch.acquisition == Acquisition::picture, engine.host(),
                          stages};
  return detect::search(section, method);
}

Result<detect::LineFacts> facts_of(Engine& engine, const LineRef& line, const ChannelInfo& info) {
  const detect::Span span = detect::spans_of(info, line.closed).front();
  const auto prepared = prepared_line(engine, line, span.first, span.count);
  if (!prepared) return failure(prepared);
  detect::LineFacts facts{info.axes,
                          (*prepared)->cleaned.antenna,
                          (*prepared)->time_zero_ns,
                          line.settings.permittivity,
                          info.header_permittivity,
                          (*prepared)->acquisition == Acquisition::gather};
  facts.axes.start_ns = (*prepared)->cleaned.axes.start_ns;
  return facts;
}

Result<Findings> search_line(Engine& engine, const LineRef& line, Method method) {
  const auto source = open_channel(engine, line);
  if (!source) return failure(source);
  const ChannelInfo& info = (*source)->info();
  const auto facts = engine.cached<detect::LineFacts>(
      to_wire(line), [&] { return facts_of(engine, line, info); },
      [](const detect::LineFacts& made) { return sizeof made + made.axes.positions_m.size() * sizeof(double); });
  if (!facts) return failure(facts);
  if ((*facts)->is_gather) {
    Findings none = detect::line_findings({}, **facts);
    none.warnings.emplace_back("This is a gather, whose antennas move apart, so it shows no targets.");
    return none;
  }

  const std::vector<detect::Span> spans = detect::spans_of(info, line.closed);
  std::vector<detect::SectionSightings> sections;
  for (const detect::Span& span : spans) {
    // Cached one by one, because each network pass starts the request again.
    const auto section = engine.cached<detect::SectionSightings>(
        to_wire(line, method, span.first), [&] { return search_span(engine, line, method, span); },
        [](const detect::SectionSightings& made) { return (made.sightings.size() + 1) * target_bytes; });
    if (!section) return failure(section);
    detect::append(sections, **section, span);
    engine.host().report_progress(static_cast<double>(sections.size()) / spans.size());
  }
  if (spans.front().first < 0) detect::join_at_seam(sections, info.traces - 1);
  const StageTimer timer = engine.timed("fit");
  return detect::line_findings(sections, **facts);
}

/// Of the section that holds a point.
Result<std::shared_ptr<const detect::EchoImage>> image_about(Engine& engine, const LineRef& line, GridPoint point) {
  const auto source = open_channel(engine, line);
  if (!source) return failure(source);
  const ChannelInfo& info = (*source)->info();
  const bool inside =
      point.trace >= -1 && point.trace <= info.traces && point.sample >= -1 && point.sample <= info.samples;
  if (!inside) return failure(ErrorKind::bad_setting, "a target was placed outside the line. Remove it or move it.");
  const std::vector<detect::Span> spans = detect::spans_of(info, line.closed);
  const auto span = std::ranges::find_if(spans, [&](const detect::Span& each) { return point.trace < each.own_end; });
  return engine.cached<detect::EchoImage>(
      to_wire(line, span->first),
      [&] {
        return prepared_line(engine, line, span->first, span->count).transform([](const auto& prepared) {
          return detect::focused_image(prepared->cleaned);
        });
      },
      [](const detect::EchoImage& image) { return image.values.size() * sizeof(std::complex<float>); });
}

Result<PlacedCurve> snap_to_apex(Engine& engine, const SnapToApex& request) {
  return image_about(engine, request.line, request.tap).transform([&](const auto& image) {
    return detect::snapped(*image, request.tap);
  });
}

Result<std::vector<Stage>> explain_method(Engine& engine, const ExplainMethod& request) {
  const auto source = open_channel(engine, request.line);
  if (!source) return failure(source);
  std::vector<Stage> stages;
  return search_span(engine, request.line, request.method, detect::spans_of((*source)->info()).front(), &stages)
      .transform([&](const detect::SectionSightings& /*found*/) { return std::move(stages); });
}

const auto snaps = handles(snap_to_apex);
const auto explains = handles(explain_method);

}  // namespace

Result<std::shared_ptr<const Findings>> detected_targets(Engine& engine, const LineRef& line, Method method,
                                                         Sought sought) {
  return engine.cached<Findings>(
      to_wire(line, method, sought),
      [&]() -> Result<Findings> {
        Result<Findings> findings = search_line(engine, line, method);
        if (!findings) return failure(findings, line.files.main.path);
        findings->min_confidence = detect::default_threshold(sought);
        return findings;
      },
      [](const Findings& findings) { return (findings.targets.size() + 1) * target_bytes; });
}

Result<Target> placed_target(Engine& engine, const LineRef& line, const Findings& findings, const PlacedCurve& curve) {
  const auto image = image_about(engine, line, curve.apex);
  if (!image) return failure(image, line.files.main.path);
  const auto source = open_channel(engine, line);
  if (!source) return failure(source);
  Axes axes = (*source)->info().axes;
  axes.start_ns = -findings.time_zero_ns;
  Target target = detect::placed(**image, curve, findings.velocity_m_per_ns);
  detect::locate(target, axes, findings);
  return target;
}

}  // namespace rootecho::engine
