// The table of targets, over either the selected one or the choice of what to look for.
#include <algorithm>
#include <array>

#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/fields.hpp"
#include "ui/kit/format.hpp"
#include "ui/kit/table.hpp"
#include "ui/lines/bar_summary.hpp"
#include "ui/lines/review.hpp"
#include "ui/lines/target_detail.hpp"
#include "ui/shell/workspace.hpp"

namespace rootecho::ui {
namespace {

Cell verdict_of(const Target& target) {
  // By Review; what a person has decided sorts above or below every confidence.
  static const std::array<Cell, 5> verdicts{{{}, {"accepted", 2}, {"rejected", -1}, {"moved", 2}, {"added", 2}}};
  if (target.review == Review::none) {
    return {text("{:.0f}%", 100 * target.confidence), target.confidence, is_doubtful(target) ? theme().warning : 0};
  }
  Cell cell = verdicts[std::to_underlying(target.review)];
  cell.colour = theme().accent;
  return cell;
}

void draw_table(App& app, const Findings& findings, float height) {
  const LengthUnit along = long_unit(app.project().units), down = short_unit(app.project().units);
  const bool measured = findings.targets.front().position_m.has_value();
  const std::vector<Column> columns{{"No.", "", 0.78F, true},
                                    {"Position", std::string(measured ? along.name : "trace"), 1.05F},
                                    {sentence(std::string(app.wording().depth)), std::string(down.name), 0.85F},
                                    {"Diam.", std::string(down.name), 0.9F},
                                    {"Confidence", "", 1.45F}};
  const auto cell = [&](int row, int column) {
    const Target& target = findings.targets[row];
    const auto unstyled = [&]() -> Cell {
      switch (column) {
        case 0:
          return {std::to_string(target.id), target.id};
        case 1:
          return {measured ? bare_length(target.position_m, along) : text("{:.0f}", target.apex.trace),
                  target.apex.trace};
        case 2:
          return {bare_estimate(target.depth_m, down), target.depth_m.value};
        case 3:
          return {bare_estimate(target.radius_m, down, 2), target.radius_m.value};
        default:
          return verdict_of(target);
      }
    };
    Cell content = unstyled();
    if (target.review == Review::rejected) content.colour = faded(theme().muted, 0.75F);
    return content;
  };
  const Target* selected = app.selected_target();
  const TableStyle style{selected != nullptr ? static_cast<int>(selected - findings.targets.data()) : -1, height};
  if (const auto tapped = table("Target", columns, static_cast<int>(findings.targets.size()), cell, style)) {
    app.place.selected = findings.targets[*tapped].apex;
  }
}

/// One row: the work in hand, or else the count and the way to the doubtful targets.
void draw_status(App& app) {
  const Analysis::Status& status = app.analysis.status(app.place.line_id);
  const Findings* findings = app.findings();
  if (app.analysis.stopped()) {
    if (button("Resume the search", {"play", Look::primary, full_width})) app.analysis.resume();
  } else if (!status.finished && (!status.reply || status.progress > 0)) {
    if (progress(status.stale ? "Finding targets" : "Measuring depths and sizes", status.progress)) app.analysis.stop();
  } else if (findings != nullptr) {
    const int doubtful = doubtful_count(app);
    const std::string label = text("Review {} doubtful", doubtful);
    const float button_room = doubtful > 0 ? button_width(label) + gap : 0;
    inline_text(counted(kept_count(*findings), "target") + (status.finished ? "" : "…"), {heading_type, 0, true},
                available().GetWidth() - button_room);
    if (doubtful == 0) return;
    same_line();
    if (button(label)) select_next_doubtful(app);
  }
}

std::string_view origin_of(VelocitySource source) {
  switch (source) {
    case VelocitySource::user:
      return "From the permittivity that you gave.";
    case VelocitySource::digs:
      return "From the known depths that you gave.";
    case VelocitySource::waveforms:
      return "From fitting the targets' waveforms.";
    case VelocitySource::hyperbolas:
      return "From the shape of this line's hyperbolas.";
    case VelocitySource::focusing:
      return "From the velocity that best focuses the line.";
    case VelocitySource::header:
      return "From the file's header, which is often wrong: give a known depth or the permittivity.";
    case VelocitySource::none:
      break;
  }
  return "Nothing gives a velocity yet: give the permittivity or the trace spacing under Settings.";
}

void draw_search(App& app, const Findings* findings) {
  if (findings == nullptr) return;
  const Detection& detection = app.project().detection;
  double least = detection.min_confidence.value_or(findings->min_confidence);
  const std::string shown = text("{}{:.0f}%", detection.min_confidence ? "" : "auto ", 100 * least);
  const float width = available().GetWidth() - touch_size - gap;
  if (slider("Least confidence", least, {.low = 0.01, .high = 0.99, .shown = shown, .step = 0.01, .width = width})) {
    app.edit([&](Project& project) { project.detection.min_confidence = least; }, "confidence");
  }
  same_line();
  if (icon_button("Automatic confidence", "rotate-ccw", false, detection.min_confidence.has_value())) {
    app.edit([](Project& project) { project.detection.min_confidence.reset(); });
  }
  if (const auto velocity = findings->velocity_m_per_ns) {
    fact("Velocity", text("{:.4f} m/ns (ε {:.1f})", *velocity, permittivity_from_velocity(*velocity)));
  }
  note(origin_of(findings->velocity_source));
  for (const std::string& warning : findings->warnings) {
    notice(Tone::warning, sentence(in_units(warning, app.project().units)));
  }
}

void draw_list(App& app, float table_height) {
  const Findings* findings = app.findings();
  draw_status(app);
  if (const auto& error = app.analysis.status(app.place.line_id).error) notice(Tone::error, sentence(error->cause));
  if (findings == nullptr) return;
  if (findings->targets.empty()) {
    note("Nothing here is sure enough to report. Lower the least confidence, or add a target yourself.");
  } else {
    draw_table(app, *findings, std::max(2 * touch_size, std::min(table_height, available().GetHeight())));
  }
}

class TargetsTab final : public View {
 public:
  [[nodiscard]] bool fills_panel() const override { return true; }

  void draw(App& app) override {
    constexpr float side_by_side_width = 640, stacked_height = 480;
    ImRect area = available();
    const bool side_by_side = area.GetWidth() >= side_by_side_width;
    const bool has_two_parts = side_by_side || area.GetHeight() >= stacked_height;
    if (has_two_parts) {
      const ImRect list =
          side_by_side ? cut_left(area, std::floor(area.GetWidth() / 2)) : cut_top(area, list_height(app, area));
      fill(side_by_side ? cut_left(area, 1) : cut_top(area, 1), theme().line);
      const Panel panel("list", list, {0, {padding, 2}, false});
      draw_list(app, list.GetHeight());
    }
    const Target* target = app.selected_target();
    const Panel panel(target != nullptr ? "detail" : "search", area, {.margin = {padding, side_by_side ? 2 : gap}});
    if (target != nullptr) {
      draw_target_detail(app, *target);
      return;
    }
    if (!has_two_parts) draw_list(app, list_height(app, area) + 2 * touch_size);
    draw_sought(app);
    if (app.project().detection.sought == Sought::rebar) bars_.draw(app);
    draw_search(app, app.findings());
  }

 private:
  /// While a finger is down it holds, so that a slider stays under that finger.
  float list_height(const App& app, const ImRect& area) {
    constexpr std::size_t heading_rows = 2;
    if (!ImGui::IsMouseDown(0) && !ImGui::IsMouseReleased(0)) {
      rows_ = std::max(least_rows, app.findings() != nullptr ? app.findings()->targets.size() : 0);
    }
    return std::min((rows_ + heading_rows) * touch_size + 2 * gap, std::floor(area.GetHeight() * 0.46F));
  }

  static constexpr std::size_t least_rows = 2;
  std::size_t rows_ = least_rows;
  LineBars bars_;
};

const Registered<ViewEntry> entry{{Slot::side_tab, "Targets", "crosshair", 10, make_view<TargetsTab>}};

}  // namespace
}  // namespace rootecho::ui
