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
};

/// Fills `after` from `before`, the spectra over time of four wavenumbers, in cycles over the grid. Entry b is bin b,
/// and entry rows - b is bin -b. Negative wavenumbers mirror the others and are not asked for.
using FkChange =
    std::function<void(Quad wavenumbers, std::span<const ComplexQuad> before, std::span<ComplexQuad> after)>;

/// Transforms a radargram to frequency and wavenumber, changes it there, and transforms it back.
void change_in_fk(Radargram& radargram, const FkGrid& grid, const FkChange& change);

}  // namespace rootecho::process
