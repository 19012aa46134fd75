#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "project/study.hpp"
#include "radargram/target.hpp"

/// What is derived from all the trees of a study. Nothing here is saved.
namespace rootecho {

/// The names are those of the tables' columns; report/study_tables.cpp says what each means.
enum class Statistic {
  count,
  roots_per_m,
  depth_p25_m,
  median_depth_m,
  depth_p75_m,
  depth_p95_m,
  median_spread_m,
  spread_p95_m,
  count_linked,
  count_sized,
  count_under_2_cm,
  count_2_to_5_cm,
  count_5_to_10_cm,
  count_over_10_cm,
  cross_section_cm2,
  linked_length_m,
  linked_volume_l,
};
inline constexpr std::size_t statistic_count = static_cast<std::size_t>(Statistic::linked_volume_l) + 1;
inline constexpr std::size_t index_count = static_cast<std::size_t>(BiomassIndex::cross_section) + 1;

/// One value for each BiomassIndex.
using Indices = std::array<std::optional<double>, index_count>;

/// Lines that are no rings are divided by their distance from the trunk.
enum class Division { tree, ring, distance, sector, depth };

/// A tree, or a part of the ground under it.
struct Zone {
  Division by = Division::tree;
  /// In metres, or as bearings for a sector. A ring has its radius in both.
  double from = 0;
  double to = 0;
  double scanned_m = 0;
  /// Roots and stones alike.
  std::optional<int> targets;
  std::array<Estimate, statistic_count> statistics;
  /// Sums over the zone's roots, for each metre of line.
  Indices indices_per_m;

  [[nodiscard]] const Estimate& operator[](Statistic statistic) const {
    return statistics[static_cast<std::size_t>(statistic)];
  }
};

/// What the radar data of a line show beyond its targets.
struct Inspection {
  int line = 0;
  /// Of the traces, after the direct wave.
  double clipped_share = 0;
  /// The share of the cleaned line's energy that neighbouring traces do not have in common.
  double noise_share = 0;
  struct Echo {
    int target_id = 0;
    double area_cm2 = 0;
  };
  std::vector<Echo> echoes;
};

/// Where a line may cross a root.
struct RootCrossing {
  int line = 0;
  std::string file;
  int target_id = 0;
  PlanPoint at;
  std::optional<double> ring_radius_m;
  /// From the trunk, if there is one.
  std::optional<double> spread_m;
  int sector = 0;
  Estimate depth_m;
  /// Unless it is `sized`, that of its path or tree stands in.
  Estimate radius_m;
  bool sized = false;
  /// That it is a root and no stone; it counts by this much.
  Estimate chance;
  /// It lies on a path, which a stone seldom does.
  bool linked = false;
  /// Of the links that lead to it.
  double length_m = 0;
  std::optional<double> volume_l;
  Indices indices;
};

/// Something that deserves a look.
struct Concern {
  /// 0 where it is about the whole tree.
  int line = 0;
  std::string words;
};

struct TreeSummary {
  std::string name;
  /// Lines that have been given a place, and those of them that are on the map.
  int placed_lines = 0;
  int mapped_lines = 0;
  Zone whole;
  std::vector<Zone> zones;
  std::vector<RootCrossing> crossings;
  std::optional<int> paths;
  std::optional<double> surveyed_m2;
  std::optional<double> velocity_m_per_ns;
  std::optional<double> stem_diameter_m;
  std::optional<double> protection_radius_m;
  std::optional<double> depth_reached_m;
  std::optional<double> thinnest_root_m;
  Estimate biomass_kg;
  std::vector<Concern> concerns;
};

/// Dry mass for each square metre of ground, as a straight line of an index for each metre of line.
struct Calibration {
  struct Point {
    /// An index into Study::weighings.
    int weighing = 0;
    double index_per_m = 0;
    double kg_per_m2 = 0;
    /// By the line through all the other points.
    double predicted_kg_per_m2 = 0;
  };
  BiomassIndex index = BiomassIndex::amplitude;
  std::vector<Point> points;
  double intercept_kg_per_m2 = 0;
  double slope = 0;
  /// Leaving out one weighing at a time: the RMS error, and 1 less its square over that of the others' mean.
  double error_kg_per_m2 = 0;
  double skill = 0;
};

struct Biomass {
  /// One for each index that enough weighings have.
  std::vector<Calibration> calibrations;
  /// The one that is applied; without one, `reason` says why there are no kilograms.
  std::optional<int> applied;
  std::string reason;
  /// Weighings that could not be used.
  std::vector<std::string> remarks;
};

struct StudyResults {
  /// Every tree that a line names, in natural order.
  std::vector<TreeSummary> trees;
  Biomass biomass;
  std::string methods;
};

struct FileDigest {
  std::string key;
  std::string sha256;
};

struct Chart {
  struct Point {
    double x = 0;
    double y = 0;
    std::optional<double> low;
    std::optional<double> high;
  };
  struct Series {
    std::string name;
    std::vector<Point> points;
    bool joined = true;
    bool dotted = true;
  };
  std::string title;
  std::string x_title;
  std::string y_title;
  std::string caption;
  /// The x axis is then marked with the points of the compass.
  bool bearings = false;
  std::vector<Series> series;
};

/// Student's t for a two-sided 90% range.
[[nodiscard]] double student_90(int degrees_of_freedom);

/// "40 s" or "12 min".
[[nodiscard]] std::string duration_label(double duration_s);

/// "echo area" and so on.
[[nodiscard]] std::string label_of(BiomassIndex index);

/// Density against `ring` (any distance from the trunk), `sector` or `depth`. A series is a tree, or with one of the
/// study's columns, the mean of the trees that have the same words in it.
[[nodiscard]] Chart comparison(const StudyResults& results, const Study& study, Division by, std::optional<int> column);

[[nodiscard]] Chart calibration_chart(const Calibration& calibration);

}  // namespace rootecho
