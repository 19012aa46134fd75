#include "fit/waveform/descent.hpp"

#include <algorithm>
#include <cmath>

#include <Eigen/Cholesky>

namespace rootecho::fit {
namespace {

using Vector = Eigen::Matrix<double, parameter_count, 1>;
using Jacobian = Eigen::Matrix<float, Eigen::Dynamic, parameter_count>;

/// Clutter is itself made of echoes, so a window holds far fewer independent values than samples.
constexpr double independent_values = 60;
/// The model is never trusted to better than this share of the energy.
constexpr double least_misfit = 0.0005;
/// For derivatives by a logarithm.
constexpr double small_step = 0.01;
constexpr double least_gain = 0.1;
constexpr double held = 1e-5;
constexpr double free_to_move = 1e3;

/// Below this the band would have no edges.
constexpr double least_ringing = -0.8;
constexpr double growth_deviation = 0.12;
constexpr double stretch_deviation = 0.04;
constexpr double oblique_stretch_deviation = 0.15;

/// Voids and plastic, roots and wet things, or water.
Prior permittivity_prior(double permittivity) {
  constexpr double wet_from = 5;
  if (permittivity > wettest_wood_permittivity) return {water_permittivity, 0.1};
  return permittivity > wet_from ? Prior{17, 0.4} : Prior{1.2, 0.5};
}

/// In wavelengths, with the deviation of its logarithm. Curvature alone hardly tells a radius from the velocity, so a
/// target with no other sign of its size is taken to be as thin as most are.
Prior radius_prior(double start_wavelengths, bool only_curvature) {
  return only_curvature && start_wavelengths < wide_wavelengths ? Prior{0.1, 0.8} : Prior{0.2, 1.5};
}

Vector parameters_of(const Body& body) {
  const Hyperbola& curve = body.curve;
  return Vector{curve.position_m,
                curve.apex_ns,
                std::log(curve.radius_m),
                std::log(body.permittivity.value_or(1)),
                std::log(curve.velocity_m_per_ns),
                std::log(body.stretch),
                body.phase,
                body.growth,
                body.tilt,
                body.ringing,
                body.narrowing,
                0};
}

/// Within what can exist, and what the model can compute quickly.
Body with_parameters(Body body, const Vector& values, double period_ns) {
  constexpr double thinnest_wavelengths = 0.01, thickest_wavelengths = 3;
  Hyperbola& curve = body.curve;
  curve.velocity_m_per_ns =
      std::clamp(std::exp(values[velocity]), velocity_from_permittivity(water_permittivity), 0.95 * light_m_per_ns);
  const double wavelength_m = curve.velocity_m_per_ns * period_ns;
  curve.position_m = values[position];
  curve.apex_ns = std::max(values[apex_time], curve.separation_m / curve.velocity_m_per_ns + 0.1 * period_ns);
  curve.radius_m =
      wavelength_m * std::clamp(std::exp(values[radius]) / wavelength_m, thinnest_wavelengths, thickest_wavelengths);
  if (body.permittivity) body.permittivity = std::clamp(std::exp(values[permittivity]), 1.0, water_permittivity);
  body.stretch = std::exp(values[stretch]);
  body.phase = values[phase];
  body.growth = values[growth];
  body.tilt = values[tilt];
  body.ringing = std::max(values[ringing], least_ringing);
  body.narrowing = values[narrowing];
  return body;
}

class Descent {
 public:
  Descent(Window& window, const Eigen::ArrayXXf& data, const Body& start, const DescentOptions& options)
      : window_(&window),
        options_(options),
        data_(compared(data)),
        energy_(data_.square().sum()),
        centre_(parameters_of(start)) {
    const double period_ns = window.echoes().period_ns, wavelength_m = start.curve.velocity_m_per_ns * period_ns;
    const bool holds_velocity = options.velocity_m_per_ns.deviation == 0 || start.oblique;
    const Prior material = permittivity_prior(start.permittivity.value_or(1));
    const Prior size =
        radius_prior(start.curve.radius_m / wavelength_m, !start.permittivity && !options.antenna.knows_pulse);
    centre_[radius] = std::log(size.value * wavelength_m);
    centre_[permittivity] = start.permittivity ? std::log(material.value) : 0;
    centre_[velocity] = std::log(options.velocity_m_per_ns.value);
    if (!start.oblique) centre_[stretch] = 0;
    centre_[growth] = 0;
    deviations_ << wavelength_m, 2 * period_ns, size.deviation, material.deviation,
        holds_velocity ? 0 : options.velocity_m_per_ns.deviation,
        start.oblique ? oblique_stretch_deviation : stretch_deviation, 0, growth_deviation, 0, 0, 0, free_to_move;
    for (const auto& [parameter, prior] : {std::pair(phase, options.antenna.phase),
                                           {tilt, options.antenna.tilt},
                                           {ringing, options.antenna.ringing},
                                           {narrowing, options.antenna.narrowing}}) {
      centre_[parameter] = prior.value;
      deviations_[parameter] = prior.deviation;
    }
    free_ = (deviations_.array() > 0).cast<double>();
    deviations_ = (deviations_.array() > 0).select(deviations_, free_to_move);
    free_[radius] = options.resizes;
    free_[permittivity] = options.resizes && start.permittivity;
    free_[stretch] = holds_velocity;
    longest_ << 0.2 * wavelength_m, 0.2 * period_ns, 0.5, 0.4, 0.08, 0.1, 0.8, 0.2, 1, 1, 4, free_to_move;
  }

  struct Point {
    BodyFit fit;
    const simulate::Illumination* waves;
    simulate::Spectra response;
    /// As it is, and as it is compared.
    Eigen::ArrayXXf echo;
    Eigen::ArrayXXf model;
    double misfit = 0;
  };

  [[nodiscard]] Point at(const Body& body) const {
    const simulate::Illumination& waves = window_->waves_near(body, options_.leeway);
    Point point{{body}, &waves, window_->response(body, waves)};
    point.echo = window_->traces(point.response, body);
    point.model = compared(point.echo);
    const double overlap = (point.model * data_).sum(), strength = point.model.square().sum();
    const double scale = overlap > 0 ? overlap / strength : 0;
    point.fit.body.amplitude = scale;
    point.fit.explained = scale > 0 ? scale * overlap / energy_ : 0;
    point.misfit = 1 - point.fit.explained + least_misfit;
    point.fit.cost = (independent_values * std::log(point.misfit) + surprise(body).squaredNorm()) / 2;
    return point;
  }

  /// Also sets the point's covariance.
  [[nodiscard]] Vector step_from(Point& point) const {
    const Body& body = point.fit.body;
    const Eigen::ArrayXXf left = data_ - static_cast<float>(body.amplitude) * point.model;
    const Jacobian jacobian = derivatives(point);
    const double weight = independent_values / (point.misfit * energy_);
    Covariance curvature = Covariance::Zero();
    Vector slope = Vector::Zero();
    for (int one = 0; one < parameter_count; ++one) {
      if (free_[one] == 0) continue;
      slope[one] = weight * jacobian.col(one).dot(left.matrix().reshaped());
      for (int other = 0; other <= one; ++other) {
        curvature(one, other) = curvature(other, one) = weight * jacobian.col(one).dot(jacobian.col(other));
      }
    }
    slope = (slope - surprise(body).cwiseQuotient(deviations_)).cwiseProduct(free_);
    curvature = free_.asDiagonal() * curvature * free_.asDiagonal();
    curvature.diagonal().array() += (free_.array() > 0).select(deviations_.array(), held).square().inverse();
    point.fit.covariance = curvature.ldlt().solve(Covariance::Identity());
    const Vector step = point.fit.covariance * slope;
    return step / std::max(1.0, step.cwiseQuotient(longest_).cwiseAbs().maxCoeff());
  }

  [[nodiscard]] Body moved(const Body& body, const Vector& step) const {
    return with_parameters(body, parameters_of(body) + step, window_->echoes().period_ns);
  }

 private:
  [[nodiscard]] Vector surprise(const Body& body) const {
    return (parameters_of(body) - centre_).cwiseQuotient(deviations_);
  }
  [[nodiscard]] Eigen::ArrayXXf compared(const Eigen::ArrayXXf& values) const {
    const Eigen::ArrayXXf& weights = window_->weights;
    const Eigen::ArrayXf levels = (values * weights).rowwise().sum() / weights.rowwise().sum().max(1);
    return (values.colwise() - levels) * weights;
  }

  /// What only moves the echo in time is taken from the ray; the rest needs the model again.
  [[nodiscard]] Jacobian derivatives(const Point& point) const {
    const Body& body = point.fit.body;
    Jacobian jacobian = Jacobian::Zero(data_.size(), parameter_count);
    const auto set = [&](Parameter parameter, const Eigen::ArrayXXf& change) {
      const Eigen::ArrayXXf values = static_cast<float>(body.amplitude) * compared(change);
      jacobian.col(parameter) = Eigen::Map<const Eigen::VectorXf>(values.data(), values.size());
    };
    const Eigen::ArrayXXf rate = window_->traces(window_->rate_of(point.response), body);
    Eigen::Array3Xf delays(3, rate.cols());
    for (Eigen::Index index = 0; index < rate.cols(); ++index) {
      const double along_m = body.along_m(window_->echoes().positions_m[window_->columns[index]]);
      const auto [by_position, by_apex, by_radius, by_velocity] = body.curve.derivatives(along_m);
      const double by_stretch = -by_position * (along_m - body.curve.position_m);
      delays.col(index) = Eigen::Array3d(by_position * body.stretch, by_apex, by_stretch).cast<float>();
    }
    for (int row = 0; const Parameter parameter : {position, apex_time, stretch}) {
      set(parameter, rate.rowwise() * -delays.row(row++));
    }
    for (const Parameter parameter : {radius, permittivity, velocity}) {
      if (free_[parameter] == 0) continue;
      const Body other = moved(body, small_step * Vector::Unit(parameter));
      set(parameter, (window_->traces(window_->response(other, *point.waves), other) - point.echo) / small_step);
    }
    set(phase, window_->traces(point.response * std::complex<float>(0, 1), body));
    set(growth, point.echo.colwise() * window_->periods_after_apex(body));
    if (free_[tilt] > 0) {
      const simulate::Spectra tilting = window_->tilting_of(point.response);
      set(tilt, window_->traces(tilting, body));
      set(ringing, -window_->traces(window_->tilting_of(tilting), body));
    }
    if (free_[narrowing] > 0) set(narrowing, point.echo.rowwise() * -window_->sines_squared(body).transpose());
    set(amplitude, point.echo);
    return jacobian;
  }

  Window* window_;
  DescentOptions options_;
  Eigen::ArrayXXf data_;
  double energy_;
  Vector centre_;
  Vector deviations_;
  Vector free_;
  Vector longest_;
};

/// Takes the prior out of a fitted velocity again, so that it counts only once among a line's targets.
std::optional<Prior> own_velocity(const BodyFit& fit, Prior prior) {
  constexpr double least_share = 0.2;
  if (prior.deviation == 0 || fit.body.oblique) return std::nullopt;
  const double share = 1 - fit.covariance(velocity, velocity) / (prior.deviation * prior.deviation);
  if (!(share > least_share)) return std::nullopt;
  return Prior{prior.value * std::pow(fit.body.curve.velocity_m_per_ns / prior.value, 1 / share),
               fit.error(velocity) / std::sqrt(share)};
}

}  // namespace

BodyFit descend(Window& window, const Eigen::ArrayXXf& data, const Body& start, const DescentOptions& options) {
  const Descent descent(window, data, start, options);
  Descent::Point point = descent.at(descent.moved(start, Vector::Zero()));
  for (int count = 0; count < options.steps && point.fit.explained > 0; ++count) {
    const Vector step = descent.step_from(point);
    Descent::Point next = descent.at(descent.moved(point.fit.body, step));
    if (!(next.fit.cost < point.fit.cost) && options.resizes)
      next = descent.at(descent.moved(point.fit.body, step / 3));
    const double gain = point.fit.cost - next.fit.cost;
    if (!(gain > 0)) break;
    next.fit.covariance = point.fit.covariance;
    point = std::move(next);
    if (gain < least_gain) break;
  }
  point.fit.velocity_m_per_ns = own_velocity(point.fit, options.velocity_m_per_ns);
  return point.fit;
}

}  // namespace rootecho::fit
