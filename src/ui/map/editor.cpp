#include "ui/map/editor.hpp"

#include <algorithm>

#include "radargram/text.hpp"
#include "ui/kit/fields.hpp"

namespace rootecho::ui {

void MapEditor::edit(const std::function<void(Tree&)>& change, const std::string& gesture) {
  const auto change_tree = [&](Project& project) {
    Tree& changed = edit_tree(project, tree.name);
    if (changed.trunks.empty() && map != nullptr) changed.trunks = map->tree.trunks;
    change(changed);
  };
  app.edit(change_tree, gesture);
}

void MapEditor::add_handle(PlanPoint at, std::function<PlanPoint&(Tree&)> point) {
  handles.push_back({at, [name = tree.name, point = std::move(point)](Project& project, PlanPoint from, PlanPoint to) {
                       PlanPoint& dragged = point(edit_tree(project, name));
                       dragged = dragged + to - from;
                     }});
}

std::optional<int> MapEditor::selected_target() const {
  if (map == nullptr || !app.place.selected) return std::nullopt;
  return find_target(*map, {app.place.line_id, *app.place.selected});
}

const MapLine* MapEditor::selected_line() const {
  if (map == nullptr) return nullptr;
  const auto found = std::ranges::find_if(
      map->lines, [&](const MapLine& line) { return line.line == app.place.line_id && line.part == part; });
  return found == map->lines.end() ? nullptr : &*found;
}

void MapEditor::select_target(int target) {
  const TargetRef ref = ref_to(*map, target);
  app.select(ref.line, ref.apex);
  part = map->lines[map->targets[target].map_line].part;
}

void MapEditor::select_line(int line_id, int line_part) {
  app.select(line_id);
  part = line_part;
}

std::optional<int> MapEditor::target_near(PlanPoint point, double reach_m) const {
  if (map == nullptr || map->targets.empty()) return std::nullopt;
  const auto away_m = [&](const MapTarget& target) { return distance(target.at, point); };
  const auto nearest = std::ranges::min_element(map->targets, {}, away_m);
  return away_m(*nearest) <= reach_m ? std::optional<int>(nearest - map->targets.begin()) : std::nullopt;
}

const MapLine* MapEditor::line_near(PlanPoint point, double reach_m) const {
  if (map == nullptr || map->lines.empty()) return nullptr;
  const auto away_m = [&](const MapLine& line) { return Polyline(line.points).distance_to(point); };
  const auto nearest = std::ranges::min_element(map->lines, {}, away_m);
  return away_m(*nearest) <= reach_m ? &*nearest : nullptr;
}

bool point_fields(std::string_view name, PlanPoint& point, Units units) {
  constexpr double farthest_m = 1e7;
  const NumberStyle style = in_metres(units, {.low = -farthest_m, .high = farthest_m});
  const bool east = number_field(text("{} east", name), point.x_m, style);
  return number_field(text("{} north", name), point.y_m, style) || east;
}

bool bearing_field(std::string_view label, double& bearing_deg) {
  return number_field(label, bearing_deg, {.unit = "°", .low = -full_turn_deg, .high = full_turn_deg});
}

}  // namespace rootecho::ui
