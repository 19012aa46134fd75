// Overrides of what is otherwise worked out from the file, each beside its automatic value.
#include <algorithm>
#include <array>

#include "project/requests/files.hpp"
#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/fields.hpp"
#include "ui/kit/format.hpp"
#include "ui/kit/query.hpp"
#include "ui/shell/app.hpp"

namespace rootecho::ui {
namespace {

using Setting = std::optional<double> Settings::*;

enum class Reach { all_lines, this_line };

constexpr std::array distance_settings{&Settings::trace_spacing_m, &Settings::mark_spacing_m, &Settings::line_length_m};

std::string_view origin_of(DistanceSource source) {
  constexpr std::array origins{"none", "survey wheel", "marks", "GPS", "typed"};
  return origins[std::to_underlying(source)];
}

void draw_method(App& app) {
  Detection detection = app.project().detection;
  bool changed = choice("Method", detection.method,
                        {"Automatic", "Segmentation", "Symmetry", "Randomised Hough", "Sliding window"});
  changed = toggle("Fit waveforms for size", detection.refine) || changed;
  if (changed) app.edit([&](Project& project) { project.detection = detection; });
}

void draw_file(const Line& line, const RecordingInfo& file, const ChannelInfo& channel) {
  section("File");
  note(line.files.main.path);
  fact("Format", file.format);
  fact("Traces", text("{} of {} samples", channel.traces, channel.samples));
  if (!channel.antenna_name.empty()) fact("Antenna", channel.antenna_name);
  if (channel.header_permittivity) fact("Header's permittivity", figures(*channel.header_permittivity));
  fact("Distance from", origin_of(channel.distance_source));
  if (!channel.marks.empty()) fact("Marks", std::to_string(channel.marks.size()));
  if (!channel.fixes.empty()) fact("GPS fixes", std::to_string(channel.fixes.size()));
  for (const FileRef& sidecar : line.files.sidecars) fact("Sidecar", file_name(sidecar.path));
  for (const std::string& warning : file.warnings) notice(Tone::warning, sentence(warning));
}

class SettingsTab final : public View {
 public:
  void draw(App& app) override {
    const Line& line = *app.line();
    if (std::exchange(line_id_, line.id) != line.id) {
      file_.reset();
      unaided_.reset();
      reach_ = to_wire(line.settings) == to_wire(Settings()) ? Reach::all_lines : Reach::this_line;
    }
    const RecordingInfo* file = file_.update(app.engine, {line.files}, {Urgency::interactive});
    const ChannelInfo* channel =
        file != nullptr && line.channel < std::ssize(file->channels) ? &file->channels[line.channel] : nullptr;
    work_out_automatic(app, channel);

    draw_method(app);
    section("Overrides");
    segmented("Overrides for", reach_, {"All lines", "This line"});
    const Scope scope(reach_ == Reach::all_lines ? 0 : line.id);
    draw_overrides(app, channel);
    if (channel != nullptr) draw_file(line, *file, *channel);
  }

 private:
  void draw_overrides(App& app, const ChannelInfo* channel) {
    const Units units = app.project().units;
    draw_field(app, "Permittivity", &Settings::permittivity, {});
    draw_field(app, "Antenna separation", &Settings::antenna_separation_m, in_centimetres(units));
    draw_field(app, "Trace spacing", &Settings::trace_spacing_m, in_centimetres(units));
    draw_field(app, "Time zero", &Settings::time_zero_ns, {.unit = "ns"});
    // A file without distance or time needs these first of all.
    const bool needed = channel != nullptr && (!channel->axes.trace_spacing_m || !channel->axes.timed);
    const Scope scope(static_cast<int>(needed));
    if (!fold("More overrides", needed)) return;
    draw_field(app, "Line length", &Settings::line_length_m, in_metres(units));
    draw_field(app, "Mark spacing", &Settings::mark_spacing_m, in_metres(units));
    draw_field(app, "Frequency", &Settings::frequency_mhz, {.unit = "MHz"});
    draw_field(app, "Time window", &Settings::time_window_ns, {.unit = "ns"});
  }

  void draw_field(App& app, std::string_view label, Setting setting, NumberStyle style) const {
    const Line& line = *app.line();
    const bool for_all = reach_ == Reach::all_lines;
    Settings settings = for_all ? app.project().settings : line.settings;
    style.automatic = (for_all ? automatic_ : merged(app.project().settings, automatic_)).*setting;
    const bool changed = number_field(label, settings.*setting, style);
    if (for_all && line.settings.*setting)
      note(text("This line has its own: {} {}", figures(*(line.settings.*setting) * style.scale), style.unit));
    if (!changed) return;

    // Spacing, marks and length answer one question, so the newest answer stands.
    for (const Setting other : distance_settings) {
      if (other != setting && std::ranges::contains(distance_settings, setting)) (settings.*other).reset();
    }
    if (const auto checked = check(settings); !checked) {
      app.tell(checked.error());
      return;
    }
    app.edit(
        [&](Project& project) { (for_all ? project.settings : find_line(project, line.id)->settings) = settings; });
  }

  /// What an override replaces is found by asking again without it.
  void work_out_automatic(App& app, const ChannelInfo* channel) {
    automatic_ = {};
    LineRef line = line_ref(app.project(), *app.line());
    const bool separation_given = line.settings.antenna_separation_m.has_value();
    const Findings* findings = app.findings();
    if (line.settings.permittivity || line.settings.time_zero_ns || line.settings.frequency_mhz) {
      line.settings.permittivity = line.settings.time_zero_ns = line.settings.frequency_mhz = std::nullopt;
      const auto* reply =
          unaided_.update(app.engine, {line, app.project().detection}, {Urgency::idle, line.files.main.key});
      findings = reply != nullptr ? &reply->findings : nullptr;
    }
    if (findings != nullptr) {
      automatic_.permittivity = findings->velocity_m_per_ns.transform(permittivity_from_velocity);
      automatic_.time_zero_ns = findings->time_zero_ns;
      automatic_.frequency_mhz = findings->frequency_mhz;
      if (!separation_given) automatic_.antenna_separation_m = findings->antenna_separation_m;
    }
    if (channel == nullptr) return;
    const Axes& axes = channel->axes;
    if (separation_given) automatic_.antenna_separation_m = channel->antenna.separation_m;
    automatic_.trace_spacing_m = axes.trace_spacing_m;
    automatic_.line_length_m = axes.position_m(channel->traces - 1);
    if (axes.timed) automatic_.time_window_ns = axes.sample_interval_ns * channel->samples;
  }

  int line_id_ = 0;
  Reach reach_ = Reach::all_lines;
  Query<DescribeFile> file_;
  Query<FindTargets> unaided_;
  Settings automatic_;
};

const Registered<ViewEntry> entry{{Slot::side_tab, "Settings", "settings-2", 30, make_view<SettingsTab>}};

}  // namespace
}  // namespace rootecho::ui
