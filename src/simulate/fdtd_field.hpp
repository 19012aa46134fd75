#pragma once

#include <span>
#include <vector>

#include <xsimd/xsimd.hpp>

#include "simulate/fdtd_grid.hpp"

namespace rootecho::simulate {

/// Maxwell's equations in two dimensions on Yee's staggered grid, with the electric field along the cylinders.
/// The rim is a convolutional perfectly matched layer (Roden and Gedney 2000).
class YeeField {
 public:
  YeeField(const Grid& grid, std::span<const Node> nodes);

  /// Takes columns `first` to `end`, both multiples of `rim_cells`, of an inner row one step on. The row above must
  /// have taken this step already and the row below must not.
  void advance(int row, int first, int end);

  /// Drives a current through a node for the step that it has just taken.
  void drive(int column, int row, double current_a);
  /// In volts per metre.
  [[nodiscard]] float electric(int column, int row) const { return electric_[grid_.index(column, row)]; }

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
  template <bool InSideRim, bool InEndRim>
  void advance_magnetic(int row, int first, int end);
  template <bool InSideRim, bool InEndRim>
  void advance_electric(int row, int first, int end);
  template <bool InEndRim>
  void advance_row(int row, int first, int end);

  Grid grid_;
  Floats electric_;
  /// The magnetic field half a cell to the right of each node and half a cell below it, signed and scaled so that each
  /// step adds the electric field's difference in that direction.
  Floats magnetic_right_;
  Floats magnetic_below_;
  /// A step makes the electric field keep x itself + gain x the magnetic field's differences.
  Floats keep_;
  Floats gain_;
  Absorber magnetic_across_;
  Absorber magnetic_down_;
  Absorber electric_across_;
  Absorber electric_down_;
};

}  // namespace rootecho::simulate
