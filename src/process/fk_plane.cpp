#include "process/fk_plane.hpp"

#include <algorithm>

#include "process/bundle.hpp"
#include "process/transpose.hpp"

namespace rootecho::process {
namespace {

/// Keeps the bands, whose length is often a power of two, from sharing the same cache sets.
constexpr int band_padding = 2 * quad_size + 2;

/// Transposes four complex quads.
void transpose(const ComplexQuad* from, ComplexQuad* to) {
  const auto real = transposed(from[0].real, from[1].real, from[2].real, from[3].real);
  const auto imag = transposed(from[0].imag, from[1].imag, from[2].imag, from[3].imag);
  for (int index = 0; index < quad_size; ++index) to[index] = {real[index], imag[index]};
}

/// Held as bands of four frequencies, each running along the line. Transforms over time take four traces at once,
/// and those along the line one band.
class Plane {
 public:
  explicit Plane(const FkGrid& grid)
      : grid_(grid),
        bands_((grid.bins() + quad_size - 1) / quad_size),
        stride_(grid.traces + band_padding),
        values_(bands_ * stride_),
        tile_(bands_ * lane_count),
        over_time_(grid.rows),
        along_line_(grid.traces) {}

  void load(const Radargram& radargram) {
    std::vector<Quad> signal(grid_.rows);
    for_bundles(radargram, [&](Bundle& bundle, int first, int count) {
      bundle.load(traces_of(radargram, first, count), radargram.samples);
      for (int lane = 0; lane < count; lane += quad_size) {
        Quad used = 0;
        for (int index = 0; index < std::min(quad_size, count - lane); ++index) used[index] = 1;
        for (int row = first_row(); row < radargram.samples; ++row) {
          signal[row + grid_.row_offset] = bundle.quad(row, lane / quad_size) * used;
        }
        over_time_.forward(signal, spectrum(lane));
      }
      for (std::size_t index = 0; index < bands_; ++index) {
        for (int lane = 0; lane < count; lane += quad_size) {
          transpose(&spectrum(lane)[index * quad_size], band(index).data() + first + lane);
        }
      }
    });
  }

  void store(Radargram& radargram) {
    const float scale = 1 / (static_cast<float>(grid_.rows) * static_cast<float>(grid_.traces));
    std::vector<Quad> signal(grid_.rows);
    for_bundles(radargram, [&](Bundle& bundle, int first, int count) {
      if (first_row() > 0) bundle.load(traces_of(radargram, first, count), radargram.samples);
      for (std::size_t index = 0; index < bands_; ++index) {
        for (int lane = 0; lane < count; lane += quad_size) {
          transpose(band(index).data() + first + lane, &spectrum(lane)[index * quad_size]);
        }
      }
      for (int lane = 0; lane < count; lane += quad_size) {
        over_time_.backward(spectrum(lane), signal);
        for (int row = first_row(); row < radargram.samples; ++row) {
          bundle.quad(row, lane / quad_size) = signal[row + grid_.row_offset] * scale;
        }
      }
      bundle.store(traces_of(radargram, first, count));
    });
  }

  template <class Transform>
  void transform_bands(Transform transform) {
    std::vector<ComplexQuad> input(grid_.traces);
    for (std::size_t index = 0; index < bands_; ++index) {
      std::ranges::copy(band(index), input.begin());
      (along_line_.*transform)(input, band(index));
    }
  }

  void change_wavenumbers(const FkChange& change) {
    for (int first = 0; first < grid_.traces; first += lane_count) {
      const int count = std::min(lane_count, grid_.traces - first);
      for (std::size_t index = 0; index < bands_; ++index) {
        for (int lane = 0; lane < count; ++lane) tile_[lane * bands_ + index] = band(index)[first + lane];
      }
      for (int lane = 0; lane < count; ++lane) {
        const int column = first + lane;
        change(2 * column < grid_.traces ? column : column - grid_.traces,
               std::span(tile_).subspan(lane * bands_, bands_));
      }
      for (std::size_t index = 0; index < bands_; ++index) {
        for (int lane = 0; lane < count; ++lane) band(index)[first + lane] = tile_[lane * bands_ + index];
      }
    }
  }

 private:
  [[nodiscard]] int first_row() const { return std::max(0, -grid_.row_offset); }
  [[nodiscard]] std::span<ComplexQuad> band(std::size_t index) {
    return std::span(values_).subspan(index * stride_, grid_.traces);
  }
  /// Of the four traces from `lane` on, a bin to an entry.
  [[nodiscard]] std::span<ComplexQuad> spectrum(int lane) {
    return std::span(tile_).subspan(lane * bands_, bands_ * quad_size);
  }

  template <class Visit>
  static void for_bundles(const Radargram& radargram, Visit visit) {
    Bundle bundle{.rows = std::vector<Lanes>(radargram.samples)};
    for (int first = 0; first < radargram.traces; first += lane_count) {
      visit(bundle, first, std::min(lane_count, radargram.traces - first));
    }
  }

  FkGrid grid_;
  std::size_t bands_;
  std::size_t stride_;
  std::vector<ComplexQuad> values_;
  /// Sixteen columns of the plane, which is far larger than the cache and is best visited in long runs.
  std::vector<ComplexQuad> tile_;
  RealFft over_time_;
  QuadFft along_line_;
};

}  // namespace

void change_in_fk(Radargram& radargram, const FkGrid& grid, const FkChange& change) {
  Plane plane(grid);
  plane.load(radargram);
  plane.transform_bands(&QuadFft::forward);
  plane.change_wavenumbers(change);
  plane.transform_bands(&QuadFft::backward);
  plane.store(radargram);
}

}  // namespace rootecho::process
