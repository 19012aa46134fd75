// Wiener deconvolution with zero phase. If the ground's reflections are white, the line's mean spectrum P is the
// pulse's, and sqrt(P) / (P + water level) flattens it wherever it stands above that level. No echo moves.
#include <cmath>

#include "process/filters.hpp"
#include "process/spectrum.hpp"
#include "process/steps/steps.hpp"

namespace rootecho::process {
namespace {

constexpr double automatic_water_level_percent = 1;
/// Smoothing the spectrum over this share of the centre frequency keeps the ground's own layers out of the pulse.
constexpr double smoothing_share = 0.15;

}  // namespace

Result<void> add_deconvolution(StepContext& context) {
  const auto sample = sample_traces(*context.line());
  if (!sample) return failure(sample);
  const int length = fast_length(2 * sample->samples);
  const Spectrum spectrum = power_spectrum(*sample, length);
  const auto half =
      static_cast<int>(std::min<double>(smoothing_share * context.traits().frequency_mhz / spectrum.step_mhz, length));
  const std::vector<double> power = smoothed(spectrum.power, [half](int) { return half; });
  const double peak = std::ranges::max(power), level = context.value(0, automatic_water_level_percent) / 100;
  if (peak <= 0) return {};

  std::vector<Complex> response(power.size());
  for (std::size_t bin = 1; bin < power.size(); ++bin) {
    const double share = std::max(power[bin], 0.0) / peak;
    response[bin] = static_cast<float>(std::sqrt(share) * (1 + level) / (share + level));
  }
  return context.add(
      [whiten = spectral_filter(length, response)](Bundle& bundle) {
        remove_dc(bundle);
        whiten(bundle);
      },
      Linearity::linear);
}

}  // namespace rootecho::process
