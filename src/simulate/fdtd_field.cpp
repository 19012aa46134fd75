#include "simulate/fdtd_field.hpp"

#include <algorithm>
#include <cmath>

namespace rootecho::simulate {
namespace {

using Batch = xsimd::batch<float>;
constexpr int lanes = Batch::size;
static_assert(rim_cells % lanes == 0);

/// The field starts at this rather than at 0. It swallows the vanishing values that run ahead of a wave, which would
/// otherwise be denormal numbers: those are slow, and WASM cannot flush them.
constexpr float resting_field = 1e-10F;

constexpr double rim_grading = 3;
/// The rim's loss over one cell at its far side, in nepers.
constexpr double rim_loss_per_cell = 2.4;
/// Lets the rim's memory fade, so that slow fields do not build up in it.
constexpr double rim_leak_per_step = 0.002;

Batch load(const float* values) { return Batch::load_unaligned(values); }

Batch absorbed(Batch difference, float* memory, Batch fade, Batch feed) {
  const Batch remembered = xsimd::fma(fade, load(memory), feed * difference);
  remembered.store_unaligned(memory);
  return difference + remembered;
}

}  // namespace

YeeField::YeeField(const Grid& grid, std::span<const Node> nodes)
    : grid_(grid),
      electric_(grid.cells(), resting_field),
      magnetic_right_(grid.cells()),
      magnetic_below_(grid.cells()),
      keep_(grid.cells()),
      gain_(grid.cells()) {
  const auto courant = static_cast<float>(light_m_per_ns * grid.step_ns / grid.cell_m);
  const auto loss_per_siemens = static_cast<float>(grid.step_ns / (2 * vacuum_permittivity));
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const auto [permittivity, conductivity] = nodes[index];
    // The first column is a metal wall, which also parts each row from the end of the one before.
    if (std::isinf(conductivity) || index % grid.columns == 0) continue;
    const float loss = conductivity * loss_per_siemens;
    keep_[index] = (permittivity - loss) / (permittivity + loss);
    gain_[index] = courant * courant / (permittivity + loss);
  }

  const double soil_index = std::sqrt(nodes[grid.index(0, grid.surface_row + 1)].permittivity);
  const double side_index = std::sqrt(soil_index), bottom_index = std::sqrt(nodes.back().permittivity);
  magnetic_across_ = absorber(grid.columns, 0.5, side_index, side_index);
  electric_across_ = absorber(grid.columns, 0, side_index, side_index);
  magnetic_down_ = absorber(grid.rows, 0.5, 1, bottom_index);
  electric_down_ = absorber(grid.rows, 0, 1, bottom_index);
}

/// A slower medium, of higher refractive index, needs less loss a step for the same loss a cell.
YeeField::Absorber YeeField::absorber(int count, double stagger, double first_index, double last_index) const {
  const double courant = light_m_per_ns * grid_.step_ns / grid_.cell_m;
  Absorber result{Floats(count), Floats(count), Floats(grid_.cells())};
  for (int place = 0; place < count; ++place) {
    const double cells_in = std::max({rim_cells - place - stagger, place + stagger - (count - rim_cells), 0.0});
    const double index = place < rim_cells ? first_index : last_index;
    const double loss = rim_loss_per_cell * courant / index * std::pow(cells_in / rim_cells, rim_grading);
    const double fade = std::exp(-loss - rim_leak_per_step);
    result.fade[place] = static_cast<float>(fade);
    result.feed[place] = static_cast<float>((fade - 1) * loss / (loss + rim_leak_per_step));
  }
  return result;
}

template <bool InSideRim, bool InEndRim>
void YeeField::advance_magnetic(int row, int first, int end) {
  const std::size_t start = grid_.index(0, row);
  const float *electric = electric_.data() + start, *electric_below = electric + grid_.columns;
  float *right = magnetic_right_.data() + start, *below = magnetic_below_.data() + start;
  Absorber &sides = magnetic_across_, &ends = magnetic_down_;
  for (int column = first; column < end; column += lanes) {
    const Batch here = load(electric + column);
    Batch across = load(electric + column + 1) - here, down = load(electric_below + column) - here;
    if constexpr (InSideRim) {
      across = absorbed(across, &sides.memory[start + column], load(&sides.fade[column]), load(&sides.feed[column]));
    }
    if constexpr (InEndRim) down = absorbed(down, &ends.memory[start + column], ends.fade[row], ends.feed[row]);
    (load(right + column) + across).store_unaligned(right + column);
    (load(below + column) + down).store_unaligned(below + column);
  }
}

template <bool InSideRim, bool InEndRim>
void YeeField::advance_electric(int row, int first, int end) {
  const std::size_t start = grid_.index(0, row);
  const float *right = magnetic_right_.data() + start, *below = magnetic_below_.data() + start;
  const float *above = below - grid_.columns, *keep = keep_.data() + start, *gain = gain_.data() + start;
  float* electric = electric_.data() + start;
  Absorber &sides = electric_across_, &ends = electric_down_;
  for (int column = first; column < end; column += lanes) {
    Batch across = load(right + column) - load(right + column - 1), down = load(below + column) - load(above + column);
    if constexpr (InSideRim) {
      across = absorbed(across, &sides.memory[start + column], load(&sides.fade[column]), load(&sides.feed[column]));
    }
    if constexpr (InEndRim) down = absorbed(down, &ends.memory[start + column], ends.fade[row], ends.feed[row]);
    xsimd::fma(load(gain + column), across + down, load(keep + column) * load(electric + column))
        .store_unaligned(electric + column);
  }
}

template <bool InEndRim>
void YeeField::advance_row(int row, int first, int end) {
  const int inner_first = std::max(first, rim_cells), inner_end = std::min(end, grid_.columns - rim_cells);
  advance_magnetic<true, InEndRim>(row, first, inner_first);
  advance_magnetic<false, InEndRim>(row, inner_first, inner_end);
  advance_magnetic<true, InEndRim>(row, inner_end, end);
  advance_electric<true, InEndRim>(row, first, inner_first);
  advance_electric<false, InEndRim>(row, inner_first, inner_end);
  advance_electric<true, InEndRim>(row, inner_end, end);
}

void YeeField::advance(int row, int first, int end) {
  if (row < rim_cells || row >= grid_.rows - rim_cells) {
    advance_row<true>(row, first, end);
  } else {
    advance_row<false>(row, first, end);
  }
}

void YeeField::drive(int column, int row, double current_a) {
  const std::size_t index = grid_.index(column, row);
  electric_[index] -= static_cast<float>(gain_[index] * vacuum_permeability / grid_.step_ns * current_a);
}

}  // namespace rootecho::simulate
