#include "process/fk_plane.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "process/bundle.hpp"
#include "process/transpose.hpp"

namespace rootecho::process {
namespace {

/// Keeps buffers, whose length is often a power of two, from sharing the same cache sets.
constexpr std::size_t stagger = 2 * quad_size + 2;

std::size_t quads_for(int count) { return (count + quad_size - 1) / quad_size; }

/// Transposes four complex quads.
void transpose(const ComplexQuad* from, ComplexQuad* to, float scale) {
  const auto real = transposed(from[0].real, from[1].real, from[2].real, from[3].real);
  const auto imag = transposed(from[0].imag, from[1].imag, from[2].imag, from[3].imag);
  for (int index = 0; index < quad_size; ++index) to[index] = {real[index] * scale, imag[index] * scale};
}

/// The radargram over time and wavenumber, as bands of four rows. Transforming along the line first means that the
/// rows of padding are never transformed that way, and never stored.
class Plane {
 public:
  Plane(const FkGrid& grid, int samples)
      : grid_(grid),
        first_row_(std::max(0, -grid.row_offset)),
        rows_(samples - first_row_),
        bands_(quads_for(rows_)),
        along_line_(grid.traces),
        stride_(along_line_.bins() + stagger),
        values_(bands_ * stride_),
        strips_(quads_per_row * (grid.traces + stagger)) {}

  void load(const Radargram& radargram) {
    for (int row = 0; row < rows_; row += lane_count) {
      const int count = std::min(lane_count, rows_ - row);
      for (int column = 0; column < radargram.traces; ++column) {
        std::array<Quad, quads_per_row> part{};
        copy_rows(&radargram.trace(column)[first_row_ + row], count, part.data());
        for (int index = 0; index < quads_per_row; ++index) strip(index)[column] = part[index];
      }
      for (std::size_t index = 0; index < quads_for(count); ++index) {
        along_line_.forward(strip(index), band(row / quad_size + index));
      }
    }
  }

  void store(Radargram& radargram) {
    for (int row = 0; row < rows_; row += lane_count) {
      const int count = std::min(lane_count, rows_ - row);
      for (std::size_t index = 0; index < quads_for(count); ++index) {
        along_line_.backward(band(row / quad_size + index), strip(index));
      }
      for (int column = 0; column < radargram.traces; ++column) {
        std::array<Quad, quads_per_row> part{};
        for (int index = 0; index < quads_per_row; ++index) part[index] = strip(index)[column];
        copy_rows(part.data(), count, &radargram.trace(column)[first_row_ + row]);
      }
    }
  }

  /// Four wavenumbers go to frequency and back while they are in cache.
  void change_frequencies(const FkChange& change) {
    const QuadFft over_time(grid_.rows);
    const float scale = 1 / (static_cast<float>(grid_.rows) * static_cast<float>(grid_.traces));
    // The last band may reach past the grid's end.
    std::vector<ComplexQuad> padded(grid_.rows + quad_size), signal(padded.size()), changed(grid_.rows);
    const std::size_t start = first_row_ + grid_.row_offset;
    for (int wavenumber = 0; wavenumber < along_line_.bins(); wavenumber += quad_size) {
      for (std::size_t index = 0; index < bands_; ++index) {
        transpose(band(index).data() + wavenumber, &padded[start + index * quad_size], 1);
      }
      over_time.forward(padded, signal);
      change(Quad{0, 1, 2, 3} + static_cast<float>(wavenumber), std::span(signal).first(grid_.rows), changed);
      over_time.backward(changed, signal);
      for (std::size_t index = 0; index < bands_; ++index) {
        transpose(&signal[start + index * quad_size], band(index).data() + wavenumber, scale);
      }
    }
  }

 private:
  /// A fixed size is copied in place, without a call.
  static void copy_rows(const void* from, int count, void* to) {
    if (count == lane_count) {
      std::memcpy(to, from, sizeof(Lanes));
    } else {
      std::memcpy(to, from, count * sizeof(float));
    }
  }

  [[nodiscard]] std::span<ComplexQuad> band(std::size_t index) {
    return std::span(values_).subspan(index * stride_, along_line_.bins());
  }
  /// One of four bands along the line; together they take a cache line of each trace.
  [[nodiscard]] std::span<Quad> strip(std::size_t index) {
    return std::span(strips_).subspan(index * (grid_.traces + stagger), grid_.traces);
  }

  FkGrid grid_;
  int first_row_;
  int rows_;
  std::size_t bands_;
  RealFft along_line_;
  std::size_t stride_;
  std::vector<ComplexQuad> values_;
  std::vector<Quad> strips_;
};

}  // namespace

void change_in_fk(Radargram& radargram, const FkGrid& grid, const FkChange& change) {
  Plane plane(grid, radargram.samples);
  plane.load(radargram);
  plane.change_frequencies(change);
  plane.store(radargram);
}

}  // namespace rootecho::process
