#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include <Eigen/Core>

#include "project/cassava.hpp"

namespace rootecho::cassava {

/// The depth slices of one side of a row. Columns run along the row and rows across it; grey 128 is no echo.
struct Stack {
  int columns = 0;
  int rows = 0;
  SliceRange slices;
  /// Slice after slice, row after row.
  Bytes pixels;

  /// Indexed (column, row).
  using Slice = Eigen::Map<const Eigen::Array<std::uint8_t, Eigen::Dynamic, Eigen::Dynamic>>;
  /// The nearest one for a number outside the stack.
  [[nodiscard]] Slice slice(int number) const;
};

struct Scan {
  /// Left, then right. At least one is there.
  std::array<std::optional<Stack>, 2> sides;
  std::vector<std::string> warnings;
};

inline constexpr std::array both_sides{Side::left, Side::right};

/// Deeper slices are shown but not measured, so that a stack gives the same result whether or not it was cut there.
inline constexpr int deepest_measured_slice = 64;

/// Interpolates missing or unreadable slices between their neighbours, and leaves out a side that has too few.
[[nodiscard]] Result<Scan> read_scan(const FileReader& reader, const CassavaScan& scan);

[[nodiscard]] std::uint64_t fingerprint(const Scan& scan);

}  // namespace rootecho::cassava
