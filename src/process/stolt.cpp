#include <algorithm>
#include <cmath>

#include "process/fk_plane.hpp"
#include "process/migration.hpp"
#include "process/stage.hpp"
#include "process/transpose.hpp"

namespace rootecho::process {
namespace {

using IndexQuad = int __attribute__((ext_vector_type(4)));

/// Moves each frequency of one wavenumber to where it belongs. `lowest_bin` is v k / 2 in bins: no wave with that
/// wavenumber has a lower frequency.
void remap(std::span<ComplexQuad> frequencies, float lowest_bin, int bins, std::vector<Quad>& scratch) {
  // With real and imaginary parts in turn, one load fetches both neighbours of a frequency.
  scratch.resize(2 * frequencies.size());
  for (std::size_t entry = 0; entry < frequencies.size(); ++entry) {
    const auto [real, imag] = frequencies[entry];
    scratch[2 * entry] = __builtin_shufflevector(real, imag, 0, 4, 1, 5);
    scratch[2 * entry + 1] = __builtin_shufflevector(real, imag, 2, 6, 3, 7);
  }
  const auto pair_at = [parts = reinterpret_cast<const float*>(scratch.data())](std::ptrdiff_t bin) {
    return load_quad(parts + 2 * bin);
  };
  const Quad last_bin = static_cast<float>(bins - 1), zero = 0;
  constexpr float tiny = 1e-12F;
  std::size_t entry = 0;
  for (; entry < frequencies.size(); ++entry) {
    const Quad bin = bins_of(entry), wanted = __builtin_elementwise_sqrt(bin * bin + (lowest_bin * lowest_bin + tiny));
    if (!(wanted[0] < last_bin[0])) break;
    const Quad source = wanted < last_bin ? wanted : zero, weight = wanted < last_bin ? bin / wanted : zero;
    const IndexQuad below = __builtin_convertvector(source, IndexQuad);
    const Quad above_weight = weight * (source - __builtin_convertvector(below, Quad)),
               below_weight = weight - above_weight;
    const auto [low_real, low_imag, high_real, high_imag] =
        transposed(pair_at(below[0]), pair_at(below[1]), pair_at(below[2]), pair_at(below[3]));
    frequencies[entry] = {low_real * below_weight + high_real * above_weight,
                          low_imag * below_weight + high_imag * above_weight};
  }
  std::ranges::fill(frequencies.subspan(entry), ComplexQuad{});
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
  std::vector<Quad> scratch;
  change_in_fk(radargram, grid, [&](int wavenumber, std::span<ComplexQuad> frequencies) {
    remap(frequencies, static_cast<float>(wavenumber * bins_per_wavenumber), grid.bins(), scratch);
  });
  return radargram;
}

}  // namespace rootecho::process
