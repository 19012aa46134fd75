#include <algorithm>
#include <cmath>

#include "project/cassava_trial.hpp"
#include "radargram/text.hpp"
#include "ui/cassava/panels.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/fields.hpp"
#include "ui/kit/format.hpp"

namespace rootecho::ui {
namespace {

void draw_volume(const CassavaSession& session) {
  const std::string name = text("Root volume of plant {}", session.plant);
  const PlantEstimate* estimate = session.estimate_of(session.plant);
  if (!estimate || !estimate->volume) {
    const char* reason = session.assessment.settled() ? "Not in the plant table" : "Measuring…";
    figure(name, volume_text({}), estimate ? sentence(estimate->note) : reason);
    return;
  }
  figure(name, volume_text(estimate->volume->value), "90% range " + volume_range_text(*estimate->volume));
  fact("From the radar alone", volume_text(estimate->radar_volume));
  if (estimate->harvested) fact("Harvested", volume_text(estimate->harvested));
}

bool whole_number_field(const std::string& label, int& value, int lowest, float width) {
  constexpr double highest = 9999;
  double number = value;
  if (!number_field(label, number, {.low = static_cast<double>(lowest), .high = highest, .width = width})) return false;
  value = std::lround(number);
  return true;
}

void draw_view(App& app, const CassavaSession& session, Side side) {
  std::optional<PlantView> view = session.view_of(app, session.plant, side);
  if (!view) return;
  const std::string name = sentence(side_name(side));
  const auto correct = [&](const std::function<void(ViewCorrection&)>& change) {
    session.edit_scan(
        app, [&](CassavaScan& scan) { change(correction_of(scan, session.plant, side)); }, "cassava view");
  };
  if (whole_number_field(name + " column", view->column, 0, full_width))
    correct([&](ViewCorrection& correction) { correction.column = view->column; });

  SliceRange& slices = view->slices;
  const bool moved_first = whole_number_field(name + " first slice", slices.first, 0, full_width);
  if (moved_first) slices.last = std::max(slices.first, slices.last);
  if (whole_number_field(name + " last slice", slices.last, slices.first, full_width) || moved_first)
    correct([&](ViewCorrection& correction) { correction.slices = slices; });
}

void draw_place(App& app, const CassavaSession& session, const CassavaScan& scan) {
  note("Drag a plant's number along either side to move it or to pair it with another echo.");
  for (const Side side : {Side::left, Side::right}) draw_view(app, session, side);
  const auto is_own = [&](const ViewCorrection& correction) { return correction.plant == session.plant; };
  if (button("Undo this plant's corrections",
             {.icon = "rotate-ccw", .width = full_width, .enabled = std::ranges::any_of(scan.corrections, is_own)}))
    session.edit_scan(app, [&](CassavaScan& changed) { std::erase_if(changed.corrections, is_own); });
  if (bool is_gap = std::ranges::contains(scan.gaps, session.plant); toggle("No plant here", is_gap)) {
    session.edit_scan(app, [&](CassavaScan& changed) {
      std::erase(changed.gaps, session.plant);
      if (is_gap) changed.gaps.push_back(session.plant);
    });
  }
}

void draw_row(App& app, const CassavaSession& session, const CassavaScan& scan, const MeasuredPlant& plant) {
  if (std::string genotype = scan.genotype.value_or(plant.genotype); text_field("Genotype", genotype, {"unknown"}))
    session.edit_scan(app, [&](CassavaScan& changed) { changed.genotype = genotype; }, "genotype");
  if (std::string stage = scan.stage.value_or(plant.stage); text_field("Stage", stage, {"unknown"}))
    session.edit_scan(app, [&](CassavaScan& changed) { changed.stage = stage; }, "stage");
  if (bool same_direction = scan.same_direction; toggle("Both sides start at one end", same_direction)) {
    session.edit_scan(app, [&](CassavaScan& changed) {
      changed.same_direction = same_direction;
      // A correction stays with its echo, which now belongs to the plant at the other end.
      for (ViewCorrection& correction : changed.corrections)
        correction.plant = number_along(correction.side, correction.plant, false);
    });
  }
  if (button("Remove this scan", {.icon = "trash-2", .look = Look::danger, .width = full_width})) {
    app.edit([&](Project& project) {
      std::erase_if(project.cassava.scans, [&](const CassavaScan& held) { return held.name == session.scan; });
      for (auto* rows : {&project.cassava.plants, &project.cassava.harvest})
        std::erase_if(*rows, [&](const PlantRow& row) { return row.scan == session.scan; });
    });
  }
}

/// Grouped by family: the part of a name before its first comma.
void draw_descriptors(const MeasuredPlant& plant, const std::vector<std::string>& names) {
  std::vector<std::string_view> families;
  for (const std::string& name : names) {
    if (const std::string_view family = split(name, ',').front(); !std::ranges::contains(families, family))
      families.push_back(family);
  }
  note("The mean of both sides.");
  for (const std::string_view family : families) {
    if (!fold(family)) continue;
    for (std::size_t index = 0; index < names.size(); ++index) {
      if (split(names[index], ',').front() != family) continue;
      const float value = plant.descriptors[index];
      fact(sentence(std::string(trimmed(names[index].substr(family.size() + 1)))),
           std::isnan(value) ? "–" : figures(value));
    }
  }
}

}  // namespace

void draw_plant_panel(App& app, CassavaSession& session, const DescribeModels::Reply& models) {
  const CassavaScan& scan = *session.showing_scan(app);
  std::vector<std::string> numbers;
  for (int number = 1; number <= plants_per_scan; ++number) numbers.push_back(text("{}", number));
  if (int index = session.plant - 1; segmented("Plant number", index, numbers)) session.plant = index + 1;
  draw_volume(session);
  const MeasuredScan* measured = session.assessment.measured(scan.name);
  const MeasuredPlant unmeasured;
  const MeasuredPlant& plant = measured ? measured->plants[session.plant - 1] : unmeasured;
  if (measured && fold("Position and slices")) draw_place(app, session, scan);
  if (fold("The whole row")) draw_row(app, session, scan, plant);
  if (measured && fold("Descriptors")) draw_descriptors(plant, models.descriptors);
}

}  // namespace rootecho::ui
