#pragma once

#include <optional>
#include <string>
#include <vector>

#include "radargram/files.hpp"

/// What the user has given or decided about a cassava trial.
namespace rootecho {

/// Places in a row; some may be empty.
inline constexpr int plants_per_scan = 7;

/// A row is scanned once from each side.
enum class Side { left, right };

/// Numbered as in the file names, from 1. Both ends are included.
struct SliceRange {
  int first = 1;
  int last = 1;
};

/// Replaces what was found for one plant on one side.
struct ViewCorrection {
  /// Counted along the left side.
  int plant = 1;
  Side side = Side::left;
  std::optional<int> column;
  std::optional<SliceRange> slices;
};

/// The depth slices of one row of plants.
struct CassavaScan {
  std::string name;
  /// Named <scan>_<L|R>_<slice>.png.
  std::vector<FileRef> files;
  /// For a scan of the bundled sample, which is simulated and has no files.
  std::optional<int> sample;
  /// The right side usually runs back along the row, so that left plant k is right plant 8 - k.
  bool same_direction = false;
  std::vector<ViewCorrection> corrections;
  /// Places without a plant, counted along the left side.
  std::vector<int> gaps;
  /// These replace the plant table's.
  std::optional<std::string> genotype;
  std::optional<std::string> stage;
};

/// One row of a plant table or of a harvest table.
struct PlantRow {
  std::string id;
  std::string scan;
  Side side = Side::left;
  /// Counted along that side's picture, from 1.
  int number = 1;
  std::optional<SliceRange> slices;
  std::string genotype;
  std::string stage;
  /// As harvested.
  std::optional<double> volume;
};

/// `descriptors` is linear; `paper` and `crops` are the CNN-LSTM, on whole strips and on one plant's part of them.
enum class VolumeModel { descriptors, paper, crops };

struct CassavaTrial {
  std::vector<CassavaScan> scans;
  /// The plants to report. With none, every place of every scan is reported.
  std::vector<PlantRow> plants;
  /// Rows that have a volume.
  std::vector<PlantRow> harvest;
  VolumeModel model = VolumeModel::descriptors;
  /// Whether the harvest corrects the estimates.
  bool recalibrated = false;
};

[[nodiscard]] constexpr const char* side_name(Side side) { return side == Side::left ? "left" : "right"; }

/// Turns a plant's number on the left into its number along `side`, and back.
[[nodiscard]] constexpr int number_along(Side side, int number, bool same_direction) {
  return side == Side::left || same_direction ? number : plants_per_scan + 1 - number;
}

}  // namespace rootecho
