#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "project/cassava.hpp"

namespace rootecho {

/// Where a plant is on one side.
struct PlantView {
  int column = 0;
  SliceRange slices;
};

/// One place of a row. Volumes are in the unit of the training labels.
struct MeasuredPlant {
  /// Counted along the left side.
  int number = 1;
  /// Left, then right; empty for a missing side.
  std::array<std::optional<PlantView>, 2> views;
  std::string genotype;
  std::string stage;
  /// The mean of both sides, in the order of `DescribeModels`; NaN where the slices are missing.
  std::vector<float> descriptors;
  double volume = 0;
  /// Made without genotype and stage.
  double radar_volume = 0;
};

struct MeasuredScan {
  std::string name;
  /// The same for copies of a scan.
  std::uint64_t fingerprint = 0;
  std::vector<MeasuredPlant> plants;
  /// How the scan differs from those that the models were trained on; empty if it does not.
  std::string unfamiliar;
  std::vector<std::string> warnings;
};

/// With the bounds of its 90% range.
struct Volume {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// One row of the results.
struct PlantEstimate {
  std::string id;
  std::string scan;
  /// Counted along the left side.
  int number = 1;
  std::string genotype;
  std::string stage;
  /// Empty where the scan is missing or unreadable, or the place is a gap.
  std::optional<Volume> volume;
  std::optional<double> radar_volume;
  std::optional<double> harvested;
  std::string note;
};

struct GenotypeRank {
  std::string genotype;
  int plants = 0;
  int scans = 0;
  /// The mean of its plants, from the radar alone.
  Volume volume;
  /// The ranks that the ranges leave open.
  int best_rank = 1;
  int worst_rank = 1;
};

/// Root-mean-square errors on the user's harvest, each scan predicted without its own measurements.
struct RecalibrationCheck {
  int plants = 0;
  int scans = 0;
  double error_before = 0;
  double error_after = 0;
  double error_of_mean = 0;
};

struct TrialReport {
  std::vector<PlantEstimate> plants;
  /// Largest first.
  std::vector<GenotypeRank> ranking;
  std::optional<RecalibrationCheck> check;
  /// Why there is no check.
  std::string no_check;
  std::vector<std::string> harvest_warnings;
  std::vector<std::string> ranking_warnings;
  std::string plants_csv;
  std::string ranking_csv;
};

/// Sorts pictures into scans, by name alone.
struct GroupScans {
  static constexpr std::string_view name = "group_scans";
  struct Reply {
    std::vector<CassavaScan> scans;
    std::vector<FileRef> tables;
    std::vector<std::string> warnings;
  };
  std::vector<FileRef> files;
};

struct ReadPlantTable {
  static constexpr std::string_view name = "read_plant_table";
  using Reply = std::vector<PlantRow>;
  FileRef file;
};

/// The rows that have a volume.
struct ReadHarvest {
  static constexpr std::string_view name = "read_harvest";
  using Reply = std::vector<PlantRow>;
  FileRef file;
  /// For a table that names its plants by ID alone.
  std::vector<PlantRow> plants;
};

/// Finds, describes and sizes the plants of one scan.
struct MeasureScan {
  static constexpr std::string_view name = "measure_scan";
  using Reply = MeasuredScan;
  CassavaScan scan;
  /// The plant table's rows for this scan. Their volumes are never read.
  std::vector<PlantRow> rows;
  VolumeModel model = VolumeModel::descriptors;
};

/// Gives ranges, recalibrates and ranks.
struct ReportTrial {
  static constexpr std::string_view name = "report_trial";
  using Reply = TrialReport;
  CassavaTrial trial;
  std::vector<MeasuredScan> measured;
  /// Whether the plants' CSV has more than ID, volume, volume_low and volume_high.
  bool details = true;
  /// Whether to leave out the scans that the plant table does not list.
  bool only_listed = false;
};

/// One side of a scan, for display.
struct ReadSlices {
  static constexpr std::string_view name = "read_slices";
  struct Reply {
    int columns = 0;
    int rows = 0;
    SliceRange slices;
    /// Slice after slice, row after row.
    Bytes pixels;
    /// The strength of echoes seen from the side: one row for each slice.
    Bytes side_view;
  };
  CassavaScan scan;
  Side side = Side::left;
};

/// Cross-validated root-mean-square errors, as in the model card.
struct DescribeModels {
  static constexpr std::string_view name = "describe_cassava_models";
  struct Reply {
    /// In the order of VolumeModel.
    std::vector<double> errors;
    double error_of_mean = 0;
    double error_of_metadata = 0;
    double error_of_radar = 0;
    std::vector<std::string> descriptors;
  };
};

/// A simulated trial, with its plant table and harvest.
struct SampleTrial {
  static constexpr std::string_view name = "sample_trial";
  using Reply = CassavaTrial;
};

/// The same as files: a folder of pictures for each scan, and plants.csv.
struct SampleTrialFiles {
  static constexpr std::string_view name = "sample_trial_files";
  using Reply = std::vector<OutputFile>;
};

}  // namespace rootecho
