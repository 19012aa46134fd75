#pragma once

#include <array>
#include <span>
#include <vector>

#include <xsimd/xsimd.hpp>

#include "simulate/fdtd_grid.hpp"

namespace rootecho::simulate {

/// Maxwell's equations in two dimensions by Yee's scheme, with the electric field E along the cylinders.
/// The magnetic field is eliminated, which gives the same numbers for half the memory traffic:
///
///     next E = E + keep (E - previous E) + gain (the four neighbours - 4 E)
///
/// The rim is a convolutional perfectly matched layer (Roden and Gedney 2000).
class YeeField {
 public:
  YeeField(const Grid& grid, std::span<const Node> nodes);

  /// Takes columns `first` to `end`, both multiples of `rim_cells`, of an inner row from `step` to the next. The row
  /// above must have taken this step already, and the row below the step before.
  void advance(int step, int row, int first, int end);

  /// Adds the field of a current through a node, given how much it has risen since the step before.
  void drive(int step, int column, int row, double current_rise_a);
  /// After that many steps, the latest or the one before; in volts per metre.
  [[nodiscard]] float electric(int step, int column, int row) const {
    return electric_[step % 2][grid_.index(column, row)];
  }

 private:
  using Floats = std::vector<float, xsimd::aligned_allocator<float, 64>>;

  /// In the rim a difference d becomes d + m, where the memory m becomes fade x m + feed x d at every step.
  struct Absorber {
    /// For each column, or for each row.
    Floats fade;
    Floats feed;
    /// For each node.
    Floats memory;
  };

  [[nodiscard]] Absorber absorber(int count, double stagger, double first_index, double last_index) const;
  void remember_across(int step, int row, int first, int end);
  void remember_down(int step, int row, int first, int end);
  template <bool InSideRim, bool InEndRim>
  void advance_run(int step, int row, int first, int end);
  template <bool InEndRim>
  void advance_row(int step, int row, int first, int end);

  Grid grid_;
  /// After an even and an odd number of steps.
  std::array<Floats, 2> electric_;
  Floats keep_;
  Floats gain_;
  /// For first differences, which lie half a cell to the right of a node or below it, and for second differences.
  Absorber slope_across_;
  Absorber slope_down_;
  Absorber bend_across_;
  Absorber bend_down_;
};

}  // namespace rootecho::simulate
