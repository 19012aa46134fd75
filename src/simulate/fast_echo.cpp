#include "simulate/fast_echo.hpp"

#include <algorithm>
#include <cmath>

#include "simulate/bessel.hpp"

namespace rootecho::simulate {
namespace {

/// Plane waves that decay by more than exp(-this) on their way down are left out.
constexpr double max_decay = 6;
/// At the surface nothing decays, and the sum ends at this multiple of the soil's wavenumber.
constexpr double max_wavenumber_ratio = 4;

/// The integral over kx from 0, by the midpoint rule. That repeats the antenna along the line, every 2 pi / step.
struct Quadrature {
  double step;

  /// Keeps the repeats so far off that even through air they are heard only after `listening_ns`.
  Quadrature(double farthest_m, double listening_ns) : step(2 * pi / (farthest_m + light_m_per_ns * listening_ns)) {}

  [[nodiscard]] double node(int index) const { return (index + 0.5) * step; }
  [[nodiscard]] double weight() const { return 2 * step / pi; }
  [[nodiscard]] int nodes_reaching(double depth_m, Complex wavenumber, double max_ratio) const {
    const double limit = std::min(std::hypot(wavenumber.real(), max_decay / depth_m), max_ratio * std::abs(wavenumber));
    return static_cast<int>(limit / step) + 2;
  }
};

/// cos(kx x) and sin(kx x): one row a node, one column a distance.
struct Harmonics {
  Matrix cosines;
  Matrix sines;

  Harmonics(const Quadrature& quadrature, int nodes, std::span<const double> distances_m)
      : cosines(nodes, static_cast<int>(distances_m.size())), sines(cosines) {
    for (std::size_t column = 0; column < distances_m.size(); ++column) {
      Complex turned = std::polar(1.0, quadrature.node(0) * distances_m[column]);
      const Complex turn = turned * turned;
      for (int node = 0; node < nodes; ++node, turned *= turn) {
        cosines.row(node)[column] = static_cast<float>(turned.real());
        sines.row(node)[column] = static_cast<float>(turned.imag());
      }
    }
  }
};

/// Each plane wave's amplitude at the axis times cos(n a) and sin(n a), where a is its angle from the vertical.
/// Two rows an order, for the real and the imaginary part; one column a node.
struct Expansion {
  Matrix even;
  Matrix odd;

  Expansion(const PlaneWaves& waves, std::size_t stratum, double axis_m, const Quadrature& quadrature, int nodes,
            int orders)
      : even(2 * orders, nodes), odd(even) {
    const Complex over_wavenumber = inverse(waves.wavenumber_in(stratum));
    for (int node = 0; node < nodes; ++node) {
      const PlaneWaves::Wave wave = waves.at(quadrature.node(node), stratum, axis_m);
      const Complex cosine = wave.vertical_wavenumber * over_wavenumber, sine = quadrature.node(node) * over_wavenumber;
      Complex with_cosine = wave.amplitude * quadrature.weight(), with_sine = 0;
      for (int order = 0; order < orders; ++order) {
        store(even, order, node, with_cosine);
        store(odd, order, node, with_sine);
        with_sine = with_sine * cosine + std::exchange(with_cosine, with_cosine * cosine - with_sine * sine) * sine;
      }
    }
  }

  static void store(Matrix& matrix, int order, int node, Complex value) {
    matrix.row(2 * order)[node] = static_cast<float>(value.real());
    matrix.row(2 * order + 1)[node] = static_cast<float>(value.imag());
  }
};

/// Adds weight x transmitter x receiver for one order. The transmitters' columns come first, then the receivers'.
void add_products(const Matrix& fields, int order, std::complex<float> weight, std::span<std::complex<float>> sums) {
  const float* real = fields.row(2 * order).data();
  const float* imag = fields.row(2 * order + 1).data();
  const std::size_t receivers = fields.columns() - sums.size();
  for (std::size_t trace = 0; trace < sums.size(); ++trace) {
    const std::size_t other = receivers + trace;
    const float product_real = real[trace] * real[other] - imag[trace] * imag[other];
    const float product_imag = real[trace] * imag[other] + imag[trace] * real[other];
    sums[trace] += std::complex(weight.real() * product_real - weight.imag() * product_imag,
                                weight.real() * product_imag + weight.imag() * product_real);
  }
}

/// From the cylinder to each transmitter, then to each receiver unless they are the same.
std::vector<double> antenna_distances_m(std::span<const double> offsets_m, double separation_m) {
  std::vector<double> distances_m;
  distances_m.reserve(2 * offsets_m.size());
  for (const double offset_m : offsets_m) distances_m.push_back(offset_m - separation_m / 2);
  if (separation_m == 0) return distances_m;
  for (const double offset_m : offsets_m) distances_m.push_back(offset_m + separation_m / 2);
  return distances_m;
}

}  // namespace

Spectra cylinder_response(const Ground& ground, const Cylinder& cylinder, std::span<const double> offsets_m,
                          const Band& band) {
  Spectra response = Spectra::Zero(band.count, std::ssize(offsets_m));
  if (offsets_m.empty() || band.count == 0) return response;

  const double axis_m = cylinder.depth_m + cylinder.radius_m;
  const std::size_t stratum = ground.stratum_at(axis_m);
  const std::vector<double> distances_m = antenna_distances_m(offsets_m, ground.antenna_separation_m);
  const auto [leftmost_m, rightmost_m] = std::ranges::minmax(distances_m);
  const double listening_ns = std::max(band.end_ns() - 2 * ground.vertical_time_ns(cylinder.depth_m), 0.0);
  const Quadrature quadrature(std::max(-leftmost_m, rightmost_m) + 2 * axis_m, listening_ns);

  const auto nodes_at = [&](int index) {
    const Complex in_soil = wavenumber(ground.strata[stratum].medium, band.frequency(index));
    return quadrature.nodes_reaching(cylinder.depth_m, in_soil, max_wavenumber_ratio);
  };
  const Harmonics harmonics(quadrature, nodes_at(band.count - 1), distances_m);
  for (int index = 0; index < band.count; ++index) {
    const Complex frequency = band.frequency(index);
    const std::vector<Complex> series = scattering_coefficients(cylinder, ground.strata[stratum].medium, frequency);
    const int orders = static_cast<int>(series.size());
    const Expansion expansion(PlaneWaves(ground, frequency), stratum, axis_m, quadrature, nodes_at(index), orders);
    const Matrix even = expansion.even * harmonics.cosines, odd = expansion.odd * harmonics.sines;
    const std::span sums(&response(index, 0), offsets_m.size());
    for (int order = 0; order < orders; ++order) {
      const std::complex<float> weight(series[order] * (order == 0 ? 1.0 : order % 2 == 0 ? 2.0 : -2.0));
      add_products(even, order, weight, sums);
      // S_n is -i times the sum over sines, so a product of two changes sign.
      if (order > 0) add_products(odd, order, -weight, sums);
    }
  }
  return response;
}

Spectra stratum_response(const Ground& ground, std::size_t stratum, const Band& band) {
  // A line source is infinite on itself, so the antenna is given a thickness.
  const double thickness_m = 0.02 * light_m_per_ns / band.frequency(band.count - 1).real();
  const double separation_m = std::max(ground.antenna_separation_m, thickness_m);
  const double path_m = 2 * (ground.strata[stratum].top_m + ground.antenna_height_m);
  const Quadrature quadrature(separation_m, band.duration_ns + std::abs(band.start_ns));

  Spectra response(band.count, 1);
  for (int index = 0; index < band.count; ++index) {
    const Complex frequency = band.frequency(index);
    const PlaneWaves waves(ground, frequency);
    const Complex above = waves.wavenumber_in(std::max<std::size_t>(stratum, 1) - 1);
    const int nodes = quadrature.nodes_reaching(path_m, above, 2 * max_wavenumber_ratio);
    Complex sum = stratum == 0 ? cylinder_functions(frequency / light_m_per_ns * separation_m, 0)[0].hankel : 0;
    for (int node = 0; node < nodes; ++node) {
      const double horizontal = quadrature.node(node);
      sum += quadrature.weight() * std::cos(horizontal * separation_m) * waves.reflected_by(horizontal, stratum);
    }
    response(index, 0) = std::complex<float>(sum);
  }
  return response;
}

}  // namespace rootecho::simulate
