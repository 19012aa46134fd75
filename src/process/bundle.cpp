#include "process/bundle.hpp"

#include "process/transpose.hpp"

namespace rootecho::process {

void Bundle::load(std::span<const float> traces, int sample_count) {
  rows.resize(sample_count);
  const std::size_t length = rows.size(), last = traces.size() / length - 1;
  Quad* const quads = reinterpret_cast<Quad*>(rows.data());
  for (std::size_t group = 0; group < quads_per_row; ++group) {
    const auto trace = [&](std::size_t lane) { return &traces[std::min(group * quad_size + lane, last) * length]; };
    const float *a = trace(0), *b = trace(1), *c = trace(2), *d = trace(3);
    std::size_t row = 0;
    for (; row + quad_size <= length; row += quad_size) {
      const auto square = transposed(load_quad(a + row), load_quad(b + row), load_quad(c + row), load_quad(d + row));
      for (std::size_t k = 0; k < quad_size; ++k) quads[(row + k) * quads_per_row + group] = square[k];
    }
    for (; row < length; ++row) quads[row * quads_per_row + group] = Quad{a[row], b[row], c[row], d[row]};
  }
}

void Bundle::store(std::span<float> traces) const {
  const std::size_t length = rows.size(), count = traces.size() / length;
  const std::size_t square_lanes = count - count % quad_size, square_rows = length - length % quad_size;
  const Quad* const quads = reinterpret_cast<const Quad*>(rows.data());
  for (std::size_t lane = 0; lane < square_lanes; lane += quad_size) {
    float* const first = &traces[lane * length];
    for (std::size_t row = 0; row < square_rows; row += quad_size) {
      const auto at = [&](std::size_t k) { return quads[(row + k) * quads_per_row + lane / quad_size]; };
      const auto square = transposed(at(0), at(1), at(2), at(3));
      for (std::size_t k = 0; k < quad_size; ++k) store_quad(square[k], first + k * length + row);
    }
  }
  for (std::size_t lane = 0; lane < count; ++lane) {
    for (std::size_t row = lane < square_lanes ? square_rows : 0; row < length; ++row) {
      traces[lane * length + row] = rows[row][lane];
    }
  }
}

void filter_traces(const Filter& filter, Radargram& radargram) {
  Bundle bundle;
  for (int first = 0; first < radargram.traces; first += lane_count) {
    const auto traces = traces_of(radargram, first, std::min(lane_count, radargram.traces - first));
    bundle.load(traces, radargram.samples);
    filter(bundle);
    bundle.store(traces);
  }
}

}  // namespace rootecho::process
