#include "simulate/fast_echo.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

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

/// cos(kx x) and sin(kx x) from the cylinder to one antenna: one row a node, one column a trace.
struct Harmonics {
  Matrix cosines;
  Matrix sines;

  Harmonics(const Quadrature& quadrature, int nodes, std::span<const double> offsets_m, double shift_m)
      : cosines(nodes, static_cast<int>(offsets_m.size())), sines(cosines) {
    const Eigen::Map<const Eigen::ArrayXd> offsets(offsets_m.data(), std::ssize(offsets_m));
    const Eigen::ArrayXd angles = quadrature.node(0) * (offsets + shift_m);
    Eigen::ArrayXd cosine = angles.cos(), sine = angles.sin();
    const Eigen::ArrayXd turn_cosine = cosine.square() - sine.square(), turn_sine = 2 * cosine * sine;
    for (int node = 0; node < nodes; ++node) {
      const std::span cosine_row = cosines.row(node), sine_row = sines.row(node);
      for (Eigen::Index column = 0; column < angles.size(); ++column) {
        const double real = cosine[column], imag = sine[column];
        cosine_row[column] = static_cast<float>(real);
        sine_row[column] = static_cast<float>(imag);
        cosine[column] = real * turn_cosine[column] - imag * turn_sine[column];
        sine[column] = imag * turn_cosine[column] + real * turn_sine[column];
      }
    }
  }
};

/// Complex matrices are kept as two rows an order, for the real and the imaginary part.
void store(Matrix& matrix, int order, int column, Complex value) {
  matrix.row(2 * order)[column] = static_cast<float>(value.real());
  matrix.row(2 * order + 1)[column] = static_cast<float>(value.imag());
}

/// The antenna's plane waves at the cylinder's axis; a is a wave's angle from the vertical.
struct Expansion {
  /// Each wave's amplitude times cos(n a), and times sin(n a); one column a node.
  Matrix even;
  Matrix odd;
  /// The integral of cos(n a) over the waves that go from the axis to the surface and back, to twice the orders.
  std::vector<Complex> bounce;

  Expansion(int orders, int nodes) : even(2 * orders, nodes), odd(even), bounce(2 * orders - 1) {}

  void set_wave(int node, Complex amplitude, Complex cosine, Complex sine) {
    Complex with_cosine = amplitude, with_sine = 0;
    for (int order = 0; 2 * order < even.rows(); ++order) {
      store(even, order, node, with_cosine);
      store(odd, order, node, with_sine);
      const Complex next_cosine = with_cosine * cosine - with_sine * sine;
      with_sine = with_sine * cosine + with_cosine * sine;
      with_cosine = next_cosine;
    }
  }

  void add_bounce(Complex amplitude, Complex cosine) {
    Complex before = amplitude * cosine;
    for (Complex& sum : bounce) {
      sum += amplitude;
      before = std::exchange(amplitude, 2.0 * cosine * amplitude - before);
    }
  }
};

/// Takes the transmitter's C_n (parity 1) or S_n (parity -1) to what the receiver's are multiplied by.
/// S_n is -i times the sum over sines, so a product of two changes sign.
Matrix scattering_matrix(std::span<const Complex> series, std::span<const Complex> bounce, double parity) {
  const int orders = static_cast<int>(series.size());
  const auto weight = [&](int order) { return series[order] * (order == 0 ? 1.0 : order % 2 == 0 ? 2.0 : -2.0); };
  Matrix matrix(2 * orders, 2 * orders);
  for (int out = 0; out < orders; ++out) {
    for (int in = 0; in < orders; ++in) {
      const Complex bounced = (bounce[std::abs(out - in)] + parity * bounce[out + in]) / 2.0;
      const Complex value = weight(out) * (bounced * weight(in) + (out == in ? parity : 0));
      store(matrix, out, 2 * in, value);
      store(matrix, out, 2 * in + 1, {-value.imag(), value.real()});
    }
  }
  return matrix;
}

/// Adds the sum over orders of sent x received.
void add_products(const Matrix& sent, const Matrix& received, std::span<std::complex<float>> sums) {
  for (int row = 0; row < sent.rows(); row += 2) {
    const std::span sent_real = sent.row(row), sent_imag = sent.row(row + 1);
    const std::span real = received.row(row), imag = received.row(row + 1);
    for (std::size_t trace = 0; trace < sums.size(); ++trace) {
      sums[trace] += std::complex(sent_real[trace] * real[trace] - sent_imag[trace] * imag[trace],
                                  sent_real[trace] * imag[trace] + sent_imag[trace] * real[trace]);
    }
  }
}

/// What the plane waves about one cylinder share at all frequencies.
class Geometry {
 public:
  Geometry(const Ground& ground, const Cylinder& cylinder, std::span<const double> offsets_m, const Band& band)
      : ground_(&ground),
        cylinder_(cylinder),
        stratum_(ground.stratum_at(cylinder.depth_m)),
        echo_ns_(2 * ground.vertical_time_ns(cylinder.depth_m)),
        bounces_(stratum_ == 0 && 2 * echo_ns_ < band.end_ns()),
        quadrature_(std::max(-std::ranges::min(offsets_m), std::ranges::max(offsets_m)) +
                        ground.antenna_separation_m / 2 + 2 * axis_m(),
                    std::max(band.end_ns() - echo_ns_, 0.0)),
        transmitter_(quadrature_, nodes_at(band.frequency(band.count - 1)), offsets_m,
                     -ground.antenna_separation_m / 2),
        receiver_(quadrature_, transmitter_.cosines.rows(), offsets_m, ground.antenna_separation_m / 2) {}

  [[nodiscard]] const Harmonics& transmitter() const { return transmitter_; }
  [[nodiscard]] const Harmonics& receiver() const { return receiver_; }
  [[nodiscard]] const Medium& soil() const { return ground_->strata[stratum_].medium; }

  /// Waves fade over the radius as much as the series grows. Multiplying them by this, and dividing the series by its
  /// square, keeps both within a float.
  [[nodiscard]] double scale_at(Complex frequency) const {
    return std::exp(-wavenumber(soil(), frequency).imag() * cylinder_.radius_m);
  }

  [[nodiscard]] Expansion expansion(Complex frequency, std::size_t orders) const {
    const PlaneWaves waves(*ground_, frequency);
    const Complex over_wavenumber = inverse(waves.wavenumber_in(stratum_));
    const double scale = scale_at(frequency), weight = scale * quadrature_.weight();
    Expansion made(static_cast<int>(orders), nodes_at(frequency));
    for (int node = 0; node < made.even.columns(); ++node) {
      const double horizontal = quadrature_.node(node);
      const PlaneWaves::Wave wave = waves.at(horizontal, stratum_, axis_m());
      const Complex cosine = wave.vertical_wavenumber * over_wavenumber;
      made.set_wave(node, weight * wave.amplitude, cosine, horizontal * over_wavenumber);
      if (bounces_) made.add_bounce(scale * weight * PlaneWaves::bounced(wave), cosine);
    }
    return made;
  }

 private:
  [[nodiscard]] double axis_m() const { return cylinder_.depth_m + cylinder_.radius_m; }
  [[nodiscard]] int nodes_at(Complex frequency) const {
    return quadrature_.nodes_reaching(cylinder_.depth_m, wavenumber(soil(), frequency), max_wavenumber_ratio);
  }

  const Ground* ground_;
  Cylinder cylinder_;
  std::size_t stratum_;
  double echo_ns_;
  bool bounces_;
  Quadrature quadrature_;
  Harmonics transmitter_;
  Harmonics receiver_;
};

std::vector<Complex> scaled_series(const Cylinder& cylinder, const Medium& soil, Complex frequency, double scale) {
  std::vector<Complex> series = scattering_coefficients(cylinder, soil, frequency);
  for (Complex& term : series) term /= scale * scale;
  return series;
}

/// Along straight rays to the axis and back, in even soil.
double axis_time_ns(const Ground& ground, const Cylinder& cylinder, double offset_m, double separation_m) {
  const double axis_m = cylinder.depth_m + cylinder.radius_m;
  return (std::hypot(offset_m - separation_m / 2, axis_m) + std::hypot(offset_m + separation_m / 2, axis_m)) *
         ground.vertical_time_ns(1);
}

}  // namespace

Spectra cylinder_response(const Ground& ground, const Cylinder& cylinder, std::span<const double> offsets_m,
                          const Band& band) {
  Spectra response = Spectra::Zero(band.count, std::ssize(offsets_m));
  if (offsets_m.empty() || band.count == 0) return response;

  const Geometry geometry(ground, cylinder, offsets_m, band);
  const Harmonics &transmitter = geometry.transmitter(), &receiver = geometry.receiver();
  for (int index = 0; index < band.count; ++index) {
    const Complex frequency = band.frequency(index);
    const std::vector<Complex> series =
        scaled_series(cylinder, geometry.soil(), frequency, geometry.scale_at(frequency));
    const Expansion expansion = geometry.expansion(frequency, series.size());
    const std::span sums(&response(index, 0), offsets_m.size());
    add_products(scattering_matrix(series, expansion.bounce, 1) * expansion.even * transmitter.cosines,
                 expansion.even * receiver.cosines, sums);
    add_products(scattering_matrix(series, expansion.bounce, -1) * expansion.odd * transmitter.sines,
                 expansion.odd * receiver.sines, sums);
  }
  return response;
}

Illumination::Illumination(const Ground& ground, const Cylinder& cylinder, std::span<const double> offsets_m,
                           const Band& band)
    : band_(band), vertical_ns_(axis_time_ns(ground, cylinder, 0, 0)) {
  const Geometry geometry(ground, cylinder, offsets_m, band);
  const Harmonics &transmitter = geometry.transmitter(), &receiver = geometry.receiver();
  Cylinder wider = cylinder;
  wider.radius_m *= widest;
  for (int index = 0; index < band.count; ++index) {
    const Complex frequency = band.frequency(index);
    auto [even, odd, bounce] =
        geometry.expansion(frequency, scattering_coefficients(wider, geometry.soil(), frequency).size());
    waves_.emplace_back(even * transmitter.cosines, even * receiver.cosines, odd * transmitter.sines,
                        odd * receiver.sines, std::move(bounce), geometry.scale_at(frequency));
  }
  for (const double offset_m : offsets_m) {
    times_ns_.push_back(axis_time_ns(ground, cylinder, offset_m, ground.antenna_separation_m));
  }
}

Spectra Illumination::response(const Ground& ground, const Cylinder& cylinder,
                               std::span<const double> offsets_m) const {
  Spectra echo = Spectra::Zero(band_.count, std::ssize(offsets_m));
  const double bounce_delay_ns = axis_time_ns(ground, cylinder, 0, 0) - vertical_ns_;
  for (int index = 0; index < band_.count; ++index) {
    const Waves& waves = waves_[index];
    const Complex frequency = band_.frequency(index), bounce_lag = lag(frequency * bounce_delay_ns);
    std::vector<Complex> series = scaled_series(cylinder, ground.strata.front().medium, frequency, waves.scale);
    series.resize(std::min<std::size_t>(series.size(), waves.sent_even.rows() / 2));
    std::vector<Complex> bounce = waves.bounce;
    for (Complex& term : bounce) term *= bounce_lag;
    const std::span sums(&echo(index, 0), offsets_m.size());
    add_products(scattering_matrix(series, bounce, 1) * waves.sent_even, waves.received_even, sums);
    add_products(scattering_matrix(series, bounce, -1) * waves.sent_odd, waves.received_odd, sums);
  }
  for (int trace = 0; trace < echo.cols(); ++trace) {
    const double time_ns = axis_time_ns(ground, cylinder, offsets_m[trace], ground.antenna_separation_m);
    delay_trace(echo, trace, band_, time_ns - times_ns_[trace]);
  }
  return echo;
}

Spectra stratum_response(const Ground& ground, std::size_t stratum, const Band& band) {
  // A line source is infinite on itself, so the antenna is given a thickness.
  const double thickness_m = 0.02 * light_m_per_ns / band.frequency(band.count - 1).real();
  const double separation_m = std::max(ground.antenna_separation_m, thickness_m);
  const double path_m = 2 * (ground.strata[stratum].top_m + ground.antenna_height_m);
  const Quadrature quadrature(separation_m, band.duration_ns + std::abs(band.start_ns));

  Spectra response(band.count, 1);
  std::vector<double> weights;
  for (int index = 0; index < band.count; ++index) {
    const Complex frequency = band.frequency(index);
    const PlaneWaves waves(ground, frequency);
    const Complex above = waves.wavenumber_in(std::max<std::size_t>(stratum, 1) - 1);
    const int nodes = quadrature.nodes_reaching(path_m, above, 2 * max_wavenumber_ratio);
    Complex sum = stratum == 0 ? cylinder_functions(frequency / light_m_per_ns * separation_m, 0)[0].hankel : 0;
    for (auto node = static_cast<int>(weights.size()); node < nodes; ++node)
      weights.push_back(quadrature.weight() * std::cos(quadrature.node(node) * separation_m));
    for (int node = 0; node < nodes; ++node) sum += weights[node] * waves.reflected_by(quadrature.node(node), stratum);
    response(index, 0) = std::complex<float>(sum);
  }
  return response;
}

}  // namespace rootecho::simulate
