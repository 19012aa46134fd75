#pragma once

#include <optional>
#include <string>
#include <vector>

#include "project/bars.hpp"
#include "project/settings.hpp"
#include "project/site.hpp"
#include "radargram/recording.hpp"
#include "radargram/target.hpp"

/// What is derived from a tree's lines. Nothing here is saved.
namespace rootecho {

/// What one line gave, wherever it lies.
struct LineResult {
  ChannelInfo channel;
  Findings findings;
  /// Echoes below the threshold, numbered on from the targets. One is mapped only where it continues a path.
  std::vector<Target> faint;
  /// The two-way time at which the echoes sink into noise, if they do within the record.
  std::optional<double> faded_ns;
};

struct SurveyedLine {
  int id = 0;
  std::string file;
  int channel = 0;
  std::vector<Placement> placements;
  LineResult result;
};

/// One placement of a line, as it lies after stretching and registration.
struct MapLine {
  int line = 0;
  /// Its index among the line's placements.
  int part = 0;
  std::string file;
  int channel = 0;
  std::vector<PlanPoint> points;
  /// The file's trace at each point.
  std::vector<double> traces;
  std::optional<double> ring_radius_m;
  bool closed = false;
  /// Such a line is drawn, but has no targets and covers no ground.
  bool left_out = false;
  double length_m = 0;
  /// Empty where the file has no distances.
  std::optional<double> wheel_length_m;
  /// How far registration moved it forwards.
  double offset_m = 0;
  /// The ground this far to either side counts as surveyed.
  double half_width_m = 0;
  std::optional<double> velocity_m_per_ns;
  VelocitySource velocity_source = VelocitySource::none;
  std::optional<double> frequency_mhz;
  /// Where the echoes sink into noise, or the record ends if that is sooner. Never above one of its targets.
  std::optional<double> depth_reached_m;
  /// A diameter: a sixth of the wavelength in this soil.
  std::optional<double> thinnest_root_m;
  std::vector<BarLayer> bar_layers;
};

struct MapTarget {
  /// An index into TreeMap::lines.
  int map_line = 0;
  /// Without its curve. Depth, radius and velocity are corrected for oblique crossings.
  Target target;
  PlanPoint at;
  double along_m = 0;
  bool faint = false;
  /// An index into TreeMap::paths; empty for a lone target.
  std::optional<int> path;
  /// The angle at which its path crosses the line; 90 is square.
  std::optional<double> crossing_deg;
};

/// An unbranched run of two or more linked targets.
struct MapPath {
  /// Indices into TreeMap::targets, in order; away from the trunk where there is one.
  std::vector<int> targets;
  /// The chance that each link is right; 1 for one that a person made.
  std::vector<double> link_chances;
  /// For a branch, the path that it leaves. Its first target is then one of that path's.
  std::optional<int> parent;
  PathClass kind = PathClass::root;
  std::string reason;
  double length_m = 0;
};

/// Roots a metre of line. Targets on services and reinforcement are not counted.
struct Density {
  struct Cell {
    int roots = 0;
    /// Of the lines whose record reaches into the band.
    double line_m = 0;
    [[nodiscard]] std::optional<double> per_m() const {
      return line_m > 0 ? std::optional(roots / line_m) : std::nullopt;
    }
  };
  /// The first is centred on north; they go clockwise.
  static constexpr int sectors = 8;
  PlanPoint centre;
  double band_m = 0;
  /// By depth band from the surface, then by sector.
  std::vector<std::vector<Cell>> bands;
  /// By sector, at any depth.
  std::vector<Cell> all_depths;
};

/// What a trench's wall would show.
struct TrenchWall {
  struct Crossing {
    double along_m = 0;
    std::optional<double> depth_m;
    std::optional<double> diameter_m;
    /// The nearest target; an index into TreeMap::targets.
    int target = 0;
    /// Empty for a lone target beside the trench.
    std::optional<int> path;
    /// Its top may lie above the trench's floor.
    bool cut = false;
  };
  struct Stretch {
    double from_m = 0;
    double to_m = 0;
  };
  double length_m = 0;
  double depth_m = 0;
  std::vector<Crossing> crossings;
  std::vector<Stretch> unsurveyed;
  std::vector<Stretch> protected_ground;
};

struct MapWarning {
  int line = 0;
  std::string file;
  std::string words;
  /// The line is missing from the map.
  bool unplaced = false;
  /// Which of the line's placements the remedy replaces.
  int part = 0;
  /// A better place for the line, which a person may take or leave, and the words for its button.
  std::optional<Placement> remedy;
  std::string remedy_label;
};

struct TreeMap {
  /// As the project holds it, with the trunk and georeference that its lines imply where it has none.
  Tree tree;
  std::vector<MapLine> lines;
  /// Without those that were rejected.
  std::vector<MapTarget> targets;
  std::vector<MapPath> paths;
  Density density;
  std::optional<TrenchWall> wall;
  /// The least depth and the thickest such root over the lines, so that they hold for all.
  std::optional<double> depth_reached_m;
  std::optional<double> thinnest_root_m;
  /// Lines that could not be placed, or that do not fit their place.
  std::vector<MapWarning> warnings;
  Sought sought = Sought::root;
  /// Of the reinforcement that is linked across lines.
  std::vector<BarLayer> bar_layers;
};

/// The strength of a line's migrated echoes, by place and depth.
struct DepthProfile {
  int line = 0;
  int traces_per_column = 1;
  int slices = 0;
  /// Column after column; negative below the end of the record.
  std::vector<float> strengths;
};

/// Slices are this many to a band of the density.
inline constexpr int slices_per_band = 4;

/// The name under which a tree is shown and exported.
[[nodiscard]] std::string label_of(const std::string& tree_name);
[[nodiscard]] std::string_view label_of(PathClass kind);
/// Its number from 1, after its tree's name if that has one.
[[nodiscard]] std::string path_name(const TreeMap& map, int path);
/// "N", "NE" and so on.
[[nodiscard]] std::string_view sector_name(int sector);
[[nodiscard]] int sector_of(PlanPoint centre, PlanPoint point);

/// A lone target has no path: it is a bar where bars are sought, and otherwise a root.
[[nodiscard]] PathClass class_of(const TreeMap& map, std::optional<int> path);
[[nodiscard]] bool has_bars(const TreeMap& map);
[[nodiscard]] bool is_root(const TreeMap& map, const MapTarget& target);
[[nodiscard]] std::optional<double> diameter_m(const Target& target);
/// The mean over those of a path's own targets that have one.
[[nodiscard]] std::optional<double> diameter_m(const TreeMap& map, const MapPath& path);
[[nodiscard]] std::optional<double> depth_m(const TreeMap& map, const MapPath& path);
[[nodiscard]] TargetRef ref_to(const TreeMap& map, int target);
/// The index of the target that a reference means, if this run found one there.
[[nodiscard]] std::optional<int> find_target(const TreeMap& map, const TargetRef& ref);

/// "root 3", or "lone target".
[[nodiscard]] std::string name_of(const TreeMap& map, const TrenchWall::Crossing& crossing);
[[nodiscard]] double length_m(const std::vector<TrenchWall::Stretch>& stretches);

/// Of the root protection area after BS 5837: twelve stem diameters, and at most 15 m.
[[nodiscard]] std::optional<double> protection_radius_m(const Trunk& trunk);

}  // namespace rootecho
