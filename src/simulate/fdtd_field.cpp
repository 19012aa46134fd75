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

Batch remember(Batch difference, float* memory, Batch fade, Batch feed) {
  const Batch updated = xsimd::fma(fade, load(memory), feed * difference);
  updated.store_unaligned(memory);
  return updated;
}

}  // namespace

YeeField::YeeField(const Grid& grid, std::span<const Node> nodes)
    : grid_(grid),
      electric_{Floats(grid.cells(), resting_field), Floats(grid.cells(), resting_field)},
      keep_(grid.cells()),
      gain_(grid.cells()) {
  const auto courant = static_cast<float>(light_m_per_ns * grid.step_ns / grid.cell_m);
  const auto loss_per_siemens = static_cast<float>(grid.step_ns / (2 * vacuum_permittivity));
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const auto [permittivity, conductivity] = nodes[index];
    if (std::isinf(conductivity)) continue;
    const float loss = conductivity * loss_per_siemens;
    keep_[index] = (permittivity - loss) / (permittivity + loss);
    gain_[index] = courant * courant / (permittivity + loss);
  }
  // The first column is a metal wall, which also parts each row from the end of the one before.
  for (int row = 0; row < grid.rows; ++row) gain_[grid.index(0, row)] = 0;

  const double soil_index = std::sqrt(nodes[grid.index(0, grid.surface_row + 1)].permittivity);
  const double side_index = std::sqrt(soil_index), bottom_index = std::sqrt(nodes.back().permittivity);
  slope_across_ = absorber(grid.columns, 0.5, side_index, side_index);
  bend_across_ = absorber(grid.columns, 0, side_index, side_index);
  slope_down_ = absorber(grid.rows, 0.5, 1, bottom_index);
  bend_down_ = absorber(grid.rows, 0, 1, bottom_index);
}

/// A slower medium, of higher refractive index, needs less loss a step for the same loss a cell.
YeeField::Absorber YeeField::absorber(int count, double stagger, double first_index, double last_index) const {
  const double courant = light_m_per_ns * grid_.step_ns / grid_.cell_m;
  Absorber result{Floats(count), Floats(count), Floats(grid_.cells())};
  for (int place = 0; place < count; ++place) {
    const double cells_in = std::max({rim_cells - 1 - place - stagger, place + stagger - (count - rim_cells), 0.0});
    const double index = place < rim_cells ? first_index : last_index;
    const double loss = rim_loss_per_cell * courant / index * std::pow(cells_in / rim_cells, rim_grading);
    const double fade = std::exp(-loss - rim_leak_per_step);
    result.fade[place] = static_cast<float>(fade);
    result.feed[place] = static_cast<float>((fade - 1) * loss / (loss + rim_leak_per_step));
  }
  return result;
}

void YeeField::remember_across(int step, int row, int first, int end) {
  const float* here = &electric_[step % 2][grid_.index(0, row)];
  float* memory = &slope_across_.memory[grid_.index(0, row)];
  for (int column = first; column < end; column += lanes) {
    remember(load(here + column + 1) - load(here + column), memory + column, load(&slope_across_.fade[column]),
             load(&slope_across_.feed[column]));
  }
}

void YeeField::remember_down(int step, int row, int first, int end) {
  const float *here = &electric_[step % 2][grid_.index(0, row)], *below = here + grid_.columns;
  float* memory = &slope_down_.memory[grid_.index(0, row)];
  const Batch fade(slope_down_.fade[row]), feed(slope_down_.feed[row]);
  for (int column = first; column < end; column += lanes) {
    remember(load(below + column) - load(here + column), memory + column, fade, feed);
  }
}

template <bool InSideRim, bool InEndRim>
void YeeField::advance_run(int step, int row, int first, int end) {
  const std::size_t start = grid_.index(0, row);
  const int width = grid_.columns;
  const float *field = &electric_[step % 2][start], *keep = &keep_[start], *gain = &gain_[start];
  float* other = &electric_[(step + 1) % 2][start];
  for (int column = first; column < end; column += lanes) {
    const float* node = field + column;
    const Batch here = load(node), twice = here + here;
    Batch across = load(node - 1) + load(node + 1) - twice, down = load(node - width) + load(node + width) - twice;
    if constexpr (InSideRim) {
      const float* slope = &slope_across_.memory[start + column];
      across += load(slope) - load(slope - 1);
      across += remember(across, &bend_across_.memory[start + column], load(&bend_across_.fade[column]),
                         load(&bend_across_.feed[column]));
    }
    if constexpr (InEndRim) {
      const float* slope = &slope_down_.memory[start + column];
      down += load(slope) - load(slope - width);
      down += remember(down, &bend_down_.memory[start + column], bend_down_.fade[row], bend_down_.feed[row]);
    }
    const Batch carried = load(keep + column) * (here - load(other + column));
    (here + xsimd::fma(load(gain + column), across + down, carried)).store_unaligned(other + column);
  }
}

template <bool InEndRim>
void YeeField::advance_row(int step, int row, int first, int end) {
  const int inner_first = std::max(first, rim_cells), inner_end = std::min(end, grid_.columns - rim_cells);
  remember_across(step, row, first, inner_first);
  remember_across(step, row, inner_end, end);
  if constexpr (InEndRim) remember_down(step, row, first, end);
  advance_run<false, InEndRim>(step, row, inner_first, inner_end);
  advance_run<true, InEndRim>(step, row, first, inner_first);
  advance_run<true, InEndRim>(step, row, inner_end, end);
}

void YeeField::advance(int step, int row, int first, int end) {
  if (row < rim_cells || row >= grid_.rows - rim_cells) {
    advance_row<true>(step, row, first, end);
  } else {
    advance_row<false>(step, row, first, end);
  }
}

void YeeField::drive(int step, int column, int row, double current_rise_a) {
  const std::size_t index = grid_.index(column, row);
  electric_[step % 2][index] -= static_cast<float>(gain_[index] * vacuum_permeability / grid_.step_ns * current_rise_a);
}

}  // namespace rootecho::simulate
