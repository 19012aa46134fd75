#include <algorithm>
#include <cmath>

#include "process/fk_plane.hpp"
#include "process/migration.hpp"
#include "process/stage.hpp"

namespace rootecho::process {
namespace {

using IndexQuad = int __attribute__((ext_vector_type(4)));

/// Each lane from an entry of its own.
ComplexQuad gathered(const ComplexQuad* entries, IndexQuad at) {
  const ComplexQuad &a = entries[at[0]], &b = entries[at[1]], &c = entries[at[2]], &d = entries[at[3]];
  return {Quad{a.real[0], b.real[1], c.real[2], d.real[3]}, Quad{a.imag[0], b.imag[1], c.imag[2], d.imag[3]}};
}

/// Moves each frequency to where it belongs. `lowest_bins` is v k / 2 in bins: no wave with that wavenumber has a
/// lower frequency.
void remap(Quad lowest_bins, std::span<const ComplexQuad> before, std::span<ComplexQuad> after) {
  const int rows = static_cast<int>(before.size());
  const Quad last_bin = static_cast<float>(rows) / 2, one = 1, zero = 0;
  after.front() = {};
  int bin = 1;
  for (; 2 * bin < rows; ++bin) {
    const Quad frequency = static_cast<float>(bin);
    const Quad wanted = __builtin_elementwise_sqrt(frequency * frequency + lowest_bins * lowest_bins);
    if (!(wanted[0] < last_bin[0])) break;
    const Quad source = wanted < last_bin ? wanted : one, weight = wanted < last_bin ? frequency / wanted : zero;
    const IndexQuad below = __builtin_convertvector(source, IndexQuad);
    const Quad far_weight = weight * (source - __builtin_convertvector(below, Quad)), near_weight = weight - far_weight;
    const auto between = [&](const ComplexQuad* near_entries, const ComplexQuad* far_entries, IndexQuad at) {
      const ComplexQuad near = gathered(near_entries, at), far = gathered(far_entries, at);
      return ComplexQuad{near.real * near_weight + far.real * far_weight,
                         near.imag * near_weight + far.imag * far_weight};
    };
    after[bin] = between(&before[0], &before[1], below);
    after[rows - bin] = between(&before[1], &before[0], rows - 1 - below);
  }
  std::ranges::fill(after.subspan(bin, rows + 1 - 2 * bin), ComplexQuad{});
}

}  // namespace

double aperture_traces(const Axes& axes, int samples, double velocity_m_per_ns) {
  return std::max(0.0, velocity_m_per_ns * axes.time_ns(samples) / 2 / axes.trace_spacing_m.value_or(1));
}

Radargram stolt(Radargram radargram, double velocity_m_per_ns, std::optional<int> padding) {
  const Axes& axes = radargram.axes;
  const auto row_offset = static_cast<int>(std::round(axes.start_ns / axes.sample_interval_ns));
  if (!axes.trace_spacing_m || radargram.samples + row_offset < 1) return radargram;
  const double aperture =
      std::min<double>(aperture_traces(axes, radargram.samples, velocity_m_per_ns), widest_margin(radargram.samples));
  const FkGrid grid{.rows = fast_length(2 * (radargram.samples + row_offset)),
                    .traces = fast_length(radargram.traces + padding.value_or(static_cast<int>(aperture))),
                    .row_offset = row_offset};
  const double bins_per_wavenumber =
      velocity_m_per_ns / 2 * (grid.rows * axes.sample_interval_ns) / (grid.traces * *axes.trace_spacing_m);
  change_in_fk(radargram, grid, [&](Quad wavenumbers, auto before, auto after) {
    remap(wavenumbers * static_cast<float>(bins_per_wavenumber), before, after);
  });
  return radargram;
}

}  // namespace rootecho::process
