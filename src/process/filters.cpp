#include "process/filters.hpp"

#include <cmath>

namespace rootecho::process {

void remove_dc(Bundle& bundle) {
  // Summing differences from the first sample keeps a large offset from swamping the signal's digits.
  const Lanes first = bundle.rows.front();
  Lanes sum = 0;
  for (Lanes& row : bundle.rows) sum += row -= first;
  const Lanes mean = sum / static_cast<float>(bundle.samples());
  for (Lanes& row : bundle.rows) row -= mean;
}

Filter dewow_filter(int half) {
  return [half](Bundle& bundle) {
    const float share = 1.0F / static_cast<float>(2 * half + 1);
    with_moving_sum(
        bundle, half, [](const Lanes& row) { return row; },
        [share](const Lanes& row, const Lanes& sum) { return row - sum * share; });
  };
}

Filter spectral_filter(int length, const std::vector<Complex>& response) {
  std::vector<Complex> both_signs(length);
  for (int bin = 0; bin <= length / 2; ++bin) {
    const bool own_mirror = bin == 0 || bin == length / 2;
    both_signs[bin] = (own_mirror ? response[bin].real() : response[bin]) / static_cast<float>(length);
    if (!own_mirror) both_signs[length - bin] = std::conj(both_signs[bin]);
  }
  // The filter is real, so the real and the imaginary part of one transform can carry different traces.
  return [fft = QuadFft(length), gains = std::move(both_signs)](Bundle& bundle) {
    std::vector<ComplexQuad> signal(gains.size()), spectrum(gains.size());
    for (int pair = 0; pair < quads_per_row; pair += 2) {
      for (int row = 0; row < bundle.samples(); ++row)
        signal[row] = {bundle.quad(row, pair), bundle.quad(row, pair + 1)};
      std::fill(signal.begin() + bundle.samples(), signal.end(), ComplexQuad{});
      fft.forward(signal, spectrum);
      for (std::size_t bin = 0; bin < gains.size(); ++bin) {
        const auto [real, imag] = spectrum[bin];
        spectrum[bin] = {real * gains[bin].real() - imag * gains[bin].imag(),
                         real * gains[bin].imag() + imag * gains[bin].real()};
      }
      fft.backward(spectrum, signal);
      for (int row = 0; row < bundle.samples(); ++row) {
        bundle.quad(row, pair) = bounded(signal[row].real);
        bundle.quad(row, pair + 1) = bounded(signal[row].imag);
      }
    }
  };
}

int half_window(double window_ns, double sample_interval_ns, int samples) {
  return static_cast<int>(std::clamp<double>(std::floor(window_ns / sample_interval_ns / 2), 1, samples));
}

}  // namespace rootecho::process
