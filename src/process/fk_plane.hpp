#pragma once

#include <functional>
#include <span>

#include "process/fft.hpp"
#include "radargram/radargram.hpp"

namespace rootecho::process {

/// The padded size of a transform over time and along the line.
struct FkGrid {
  /// Both are lengths that fast_length() gives.
  int rows = 0;
  int traces = 0;
  /// Where the radargram's row 0 lies. Rows that a negative offset leaves outside are not changed.
  int row_offset = 0;

  [[nodiscard]] int bins() const { return rows / 2 + 1; }
};

/// Changes the frequencies of one wavenumber, which runs from -traces / 2 to traces / 2 cycles over the grid.
/// Bin b is lane b % 4 of entry b / 4; lanes past the last bin hold zeros.
using FkChange = std::function<void(int wavenumber, std::span<ComplexQuad> frequencies)>;

/// Transforms a radargram to frequency and wavenumber, changes it there, and transforms it back.
void change_in_fk(Radargram& radargram, const FkGrid& grid, const FkChange& change);

/// The numbers of the bins in one entry.
[[nodiscard]] inline Quad bins_of(std::size_t entry) { return Quad{0, 1, 2, 3} + static_cast<float>(4 * entry); }

}  // namespace rootecho::process
