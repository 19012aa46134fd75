#include "process/envelope.hpp"

#include "process/filters.hpp"

namespace rootecho::process {
namespace {

/// Padded, or the direct wave would wrap round into the faint end of the trace.
Filter hilbert_filter(int samples) {
  const int length = fast_length(samples + samples / 4);
  return spectral_filter(length, std::vector(length / 2 + 1, Complex(0, -1)));
}

Radargram one_trace(std::span<const float> trace) {
  return {.traces = 1, .samples = static_cast<int>(trace.size()), .values = {trace.begin(), trace.end()}};
}

}  // namespace

Filter envelope_filter(int samples) {
  return [hilbert = hilbert_filter(samples)](Bundle& bundle) {
    bundle.spare = bundle.rows;
    hilbert(bundle);
    for (int row = 0; row < bundle.samples(); ++row) {
      const Lanes real = bundle.spare[row], imag = bundle.rows[row];
      bundle.rows[row] = bounded(__builtin_elementwise_sqrt(real * real + imag * imag));
    }
  };
}

Radargram quadrature(Radargram radargram) {
  filter_traces(hilbert_filter(radargram.samples), radargram);
  return radargram;
}

Radargram envelope(Radargram radargram) {
  filter_traces(envelope_filter(radargram.samples), radargram);
  return radargram;
}

std::vector<float> envelope(std::span<const float> trace) { return envelope(one_trace(trace)).values; }

}  // namespace rootecho::process
