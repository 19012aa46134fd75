#include "ui/lines/bar_summary.hpp"

#include "radargram/text.hpp"
#include "ui/kit/format.hpp"

namespace rootecho::ui {

void draw_bar_layers(std::span<const BarLayer> layers, Units units) {
  const LengthUnit unit = short_unit(units);
  for (const BarLayer& layer : layers) {
    const std::string title = text("{}: {}", name_of(layer), counted(layer.bars, "bar"));
    if (layer.number == 0) {
      note(text("{}, under {} of cover.", title, span_text(layer.cover.least_m, layer.cover.most_m, unit)));
      continue;
    }
    section(title);
    const float width = share(2);
    const auto draw = [&](std::string_view name, const Spread& spread) {
      figure(name, length_text(spread.median_m, unit), span_text(spread.least_m, spread.most_m, unit), width);
    };
    if (layer.spacing) {
      draw("Spacing", *layer.spacing);
      same_line();
    }
    draw("Cover", layer.cover);
  }
}

void LineBars::draw(App& app) {
  const Findings* findings = app.findings();
  if (std::exchange(line_id_, app.place.line_id) != app.place.line_id) layers_.reset();
  if (findings == nullptr || findings->targets.empty()) return;
  MeasureBars request;
  for (const Target& target : findings->targets) {
    if (target.review == Review::rejected || !target.position_m || !target.depth_m.value) continue;
    request.crossings.push_back({*target.position_m, *target.depth_m.value});
  }
  if (!findings->targets.front().position_m)
    return note("For spacing and cover, give the line's length under Settings.");
  if (const auto* layers = layers_.update(app.engine, request, {Urgency::interactive})) {
    draw_bar_layers(*layers, app.project().units);
  }
}

}  // namespace rootecho::ui
