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

void delay_lanes(Bundle& bundle, const std::array<double, lane_count>& delays, int samples, Beyond beyond) {
  bundle.spare.resize(samples);
  for (int lane = 0; lane < lane_count; ++lane) {
    const auto value = [&](int row) {
      const int inside = std::clamp(row, 0, bundle.samples() - 1);
      return inside == row || beyond == Beyond::end_values ? bundle.rows[inside][lane] : 0;
    };
    // Catmull-Rom weights for a point `t` of the way from the second of four rows to the third.
    const auto whole = static_cast<int>(std::ceil(delays[lane]));
    const auto t = static_cast<float>(whole - delays[lane]);
    const Quad weights =
        Quad{-t * (1 - t) * (1 - t), 2 + t * t * (3 * t - 5), t * (1 + t * (4 - 3 * t)), t * t * (t - 1)} / 2;
    Quad around{0, value(-whole - 1), value(-whole), value(1 - whole)};
    for (int row = 0; row < samples; ++row) {
      around = Quad{around[1], around[2], around[3], value(row - whole + 2)};
      const Quad terms = weights * around;
      bundle.spare[row][lane] = terms[0] + terms[1] + terms[2] + terms[3];
    }
  }
  std::swap(bundle.rows, bundle.spare);
}

double peak_offset(double before, double middle, double after) {
  const double bend = before - 2 * middle + after;
  return bend < 0 ? std::clamp((before - after) / (2 * bend), -0.5, 0.5) : 0;
}

int half_window(double window_ns, double sample_interval_ns, int samples) {
  return static_cast<int>(std::clamp<double>(std::floor(window_ns / sample_interval_ns / 2), 1, samples));
}

}  // namespace rootecho::process
