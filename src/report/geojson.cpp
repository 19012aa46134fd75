#include "project/json.hpp"
#include "report/drawings.hpp"
#include "report/map_files.hpp"
#include "survey/geodesy.hpp"

namespace rootecho::report {
namespace {

Json rounded(std::optional<double> value, int decimals = 3) {
  const double factor = std::pow(10, decimals);
  return value ? Json(std::round(*value * factor) / factor) : Json();
}

/// Depths are properties: a third coordinate would mean height above the ellipsoid.
class FeatureCollection {
 public:
  explicit FeatureCollection(const Tree& tree) : tree_(tree) {}

  /// Each gives the new feature's properties, to add to.
  Json& add_point(std::string_view kind, PlanPoint point) { return add(kind, "Point", position(point)); }
  Json& add_line(std::string_view kind, std::span<const PlanPoint> points) {
    return add(kind, "LineString", positions(points));
  }
  Json& add_area(std::string_view kind, std::vector<PlanPoint> outline) {
    outline.push_back(outline.front());
    // Outer rings run anticlockwise.
    if (twice_area(outline) < 0) std::ranges::reverse(outline);
    return add(kind, "Polygon", Json::array({positions(outline)}));
  }

  [[nodiscard]] Json& features() { return features_; }

 private:
  [[nodiscard]] Json position(PlanPoint point) const {
    constexpr int millimetre_decimals = 8;
    const survey::Geographic place = survey::on_globe(*tree_.georeference, point);
    return Json::array(
        {rounded(place.longitude_deg, millimetre_decimals), rounded(place.latitude_deg, millimetre_decimals)});
  }
  [[nodiscard]] Json positions(std::span<const PlanPoint> points) const {
    Json all = Json::array();
    for (const PlanPoint point : points) all.push_back(position(point));
    return all;
  }
  Json& add(std::string_view kind, std::string_view type, Json coordinates) {
    Json& feature = features_.emplace_back();
    feature["type"] = "Feature";
    feature["geometry"]["type"] = type;
    feature["geometry"]["coordinates"] = std::move(coordinates);
    feature["properties"]["layer"] = kind;
    feature["properties"]["tree"] = label_of(tree_.name);
    return feature["properties"];
  }

  const Tree& tree_;
  Json features_ = Json::array();
};

void add_findings(FeatureCollection& collection, const TreeMap& map) {
  for (const MapLine& line : map.lines) {
    if (line.left_out) continue;
    Json& about = collection.add_line("line", line.points);
    about["file"] = line.file;
    about["surveyed_width_m"] = rounded(2 * line.half_width_m);
    about["depth_reached_m"] = rounded(line.depth_reached_m);
    about["thinnest_root_m"] = rounded(line.thinnest_root_m);
  }
  for (int index = 0; index < std::ssize(map.paths); ++index) {
    const MapPath& path = map.paths[index];
    std::vector<PlanPoint> points;
    points.reserve(path.targets.size());
    for (const int target : path.targets) points.push_back(map.targets[target].at);
    Json& about = collection.add_line(label_of(path.kind), points);
    about["root"] = path_name(map, index);
    about["reason"] = path.reason;
    about["length_m"] = rounded(path.length_m);
    about["depth_m"] = rounded(depth_m(map, path));
    about["diameter_m"] = rounded(diameter_m(map, path));
  }
  for (const MapTarget& placed : map.targets) {
    Json& about = collection.add_point("target", placed.at);
    about["file"] = map.lines[placed.map_line].file;
    about["target"] = placed.target.id;
    about["root"] = placed.path ? Json(path_name(map, *placed.path)) : Json();
    about["depth_m"] = rounded(placed.target.depth_m.value);
    about["diameter_m"] = rounded(diameter_m(placed.target));
    about["confidence"] = rounded(placed.target.confidence);
    about["note"] = placed.target.note;
  }
}

void add_site(FeatureCollection& collection, const Tree& tree) {
  for (const Trunk& trunk : tree.trunks) {
    collection.add_point("trunk", trunk.at)["stem_diameter_m"] = rounded(trunk.stem_diameter_m);
    if (const auto radius_m = protection_radius_m(trunk)) {
      std::vector<PlanPoint> circle = arc_points(trunk.at, *radius_m);
      circle.pop_back();
      collection.add_area("protection_area", std::move(circle))["radius_m"] = rounded(radius_m);
    }
  }
  for (const Obstacle& obstacle : tree.obstacles) {
    if (obstacle.outline.size() >= 3) collection.add_area("obstacle", obstacle.outline)["note"] = obstacle.name;
  }
  for (const MapNote& note : tree.notes) collection.add_point("note", note.at)["note"] = note.words;
  if (tree.trench) {
    collection.add_line("trench", std::array{tree.trench->start, tree.trench->end})["depth_m"] = tree.trench->depth_m;
  }
}

}  // namespace

std::string geojson_of(const TreeMap& map) {
  FeatureCollection collection(map.tree);
  add_findings(collection, map);
  add_site(collection, map.tree);
  Json file;
  file["type"] = "FeatureCollection";
  file["features"] = std::move(collection.features());
  return json_text(file) + "\n";
}

}  // namespace rootecho::report
