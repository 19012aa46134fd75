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

/// Roots and wet things lie about the first, voids and plastic about the second.
constexpr Prior wet_permittivity{17, 0.4};
constexpr Prior dry_permittivity{1.2, 0.5};
constexpr double wet_from = 5;
constexpr double phase_deviation = 0.15;
constexpr double growth_deviation = 0.12;
constexpr double stretch_deviation = 0.04;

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
                0};
}

/// Within what can exist, and what the model can compute quickly.
Body with_parameters(Body body, const Vector& values, double period_ns) {
  constexpr double water = 81, thinnest_wavelengths = 0.01, thickest_wavelengths = 3;
  Hyperbola& curve = body.curve;
  curve.velocity_m_per_ns =
      std::clamp(std::exp(values[velocity]), velocity_from_permittivity(water), 0.95 * light_m_per_ns);
  const double wavelength_m = curve.velocity_m_per_ns * period_ns;
  curve.position_m = values[position];
  curve.apex_ns = std::max(values[apex_time], curve.separation_m / curve.velocity_m_per_ns + 0.1 * period_ns);
  curve.radius_m =
      wavelength_m * std::clamp(std::exp(values[radius]) / wavelength_m, thinnest_wavelengths, thickest_wavelengths);
  if (body.permittivity) body.permittivity = std::clamp(std::exp(values[permittivity]), 1.0, water);
  body.stretch = std::exp(values[stretch]);
  body.phase = values[phase];
  body.growth = values[growth];
  return body;
}

class Descent {
 public:
  Descent(const Window& window, const Eigen::ArrayXXf& data, const Body& start, const DescentOptions& options)
      : window_(&window), data_(data * window.weights), energy_(data_.square().sum()), centre_(parameters_of(start)) {
    const double period_ns = window.echoes().period_ns, wavelength_m = start.curve.velocity_m_per_ns * period_ns;
    const bool holds_velocity = options.velocity_m_per_ns.deviation == 0;
    const Prior material = start.permittivity > wet_from ? wet_permittivity : dry_permittivity;
    centre_[radius] = std::log(0.2 * wavelength_m);
    centre_[permittivity] = start.permittivity ? std::log(material.value) : 0;
    centre_[velocity] = std::log(options.velocity_m_per_ns.value);
    centre_[stretch] = centre_[phase] = centre_[growth] = 0;
    deviations_ << wavelength_m, 2 * period_ns, 1.5, material.deviation,
        holds_velocity ? free_to_move : options.velocity_m_per_ns.deviation, stretch_deviation, phase_deviation,
        growth_deviation, free_to_move;
    free_ << 1, 1, options.resizes, options.resizes && start.permittivity, !holds_velocity, holds_velocity, 1, 1, 1;
    longest_ << 0.2 * wavelength_m, 0.2 * period_ns, 0.5, 0.4, 0.08, 0.1, 0.6, 0.2, free_to_move;
  }

  struct Point {
    BodyFit fit;
    simulate::Spectra response;
    Eigen::ArrayXXf model;
    double misfit = 0;
  };

  [[nodiscard]] Point at(const Body& body) const {
    Point point{{body}, window_->response(body)};
    point.model = weighted(point.response, body);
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
    Covariance curvature = weight * jacobian.transpose().lazyProduct(jacobian).cast<double>();
    Vector slope = weight * jacobian.transpose().lazyProduct(left.matrix().reshaped()).cast<double>();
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
  [[nodiscard]] Eigen::ArrayXXf weighted(const simulate::Spectra& response, const Body& body) const {
    return window_->traces(response, body) * window_->weights;
  }

  /// What only moves the echo in time is taken from the ray; the rest needs the model again.
  [[nodiscard]] Jacobian derivatives(const Point& point) const {
    const Body& body = point.fit.body;
    Jacobian jacobian = Jacobian::Zero(data_.size(), parameter_count);
    const auto set = [&](Parameter parameter, const Eigen::ArrayXXf& values) {
      jacobian.col(parameter) = static_cast<float>(body.amplitude) * values.matrix().reshaped();
    };
    const Eigen::ArrayXXf rate = weighted(window_->rate_of(point.response), body);
    for (Eigen::Index index = 0; index < rate.cols(); ++index) {
      const double along_m = body.along_m(window_->echoes().positions_m[window_->columns[index]]);
      const auto [by_position, by_apex, by_radius, by_velocity] = body.curve.derivatives(along_m);
      const double by_stretch = -by_position * (along_m - body.curve.position_m);
      for (const auto& [parameter, delay] :
           {std::pair(position, by_position * body.stretch), {apex_time, by_apex}, {stretch, by_stretch}}) {
        jacobian.col(parameter).segment(index * rate.rows(), rate.rows()) =
            static_cast<float>(-body.amplitude * delay) * rate.col(index);
      }
    }
    for (const Parameter parameter : {radius, permittivity, velocity}) {
      if (free_[parameter] == 0) continue;
      const Body other = moved(body, small_step * Vector::Unit(parameter));
      set(parameter, (weighted(window_->response(other), other) - point.model) / small_step);
    }
    set(phase, weighted(point.response * std::complex<float>(0, 1), body));
    set(growth, point.model.colwise() * window_->periods_after_apex(body));
    set(amplitude, point.model);
    return jacobian;
  }

  const Window* window_;
  Eigen::ArrayXXf data_;
  double energy_;
  Vector centre_;
  Vector deviations_;
  Vector free_;
  Vector longest_;
};

}  // namespace

BodyFit descend(const Window& window, const Eigen::ArrayXXf& data, const Body& start, const DescentOptions& options) {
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
  return point.fit;
}

}  // namespace rootecho::fit
