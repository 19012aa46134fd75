#include "fit/waveform/window.hpp"

#include <algorithm>
#include <ranges>

namespace rootecho::fit {
namespace {

/// An echo is compared from this long before the top's arrival to this long after the far side's.
constexpr double lead_periods = 1.3;
constexpr double tail_periods = 1.8;
/// The model starts earlier still, so that nothing wraps around.
constexpr double band_lead_periods = 2.2;

simulate::Ground ground_about(const Body& body) {
  return {{{0, {permittivity_from_velocity(body.curve.velocity_m_per_ns)}}}, body.curve.separation_m};
}

/// The most that a ray's angle or the velocity differs between two bodies, as a fraction.
double stray(const Body& one, const Body& other) {
  const double centre_m = one.curve.centre_depth_m();
  return std::max({std::abs(one.curve.position_m - other.curve.position_m) / centre_m,
                   std::abs(other.curve.centre_depth_m() / other.stretch * one.stretch / centre_m - 1),
                   std::abs(other.curve.velocity_m_per_ns / one.curve.velocity_m_per_ns - 1)});
}

}  // namespace

Window::Window(const Echoes& echoes, std::span<const Body> bodies, double moveout_periods, int most_columns)
    : echoes_(&echoes) {
  const Body& body = bodies.front();
  const double period_ns = echoes.period_ns, apex_ns = body.curve.apex_ns;
  const int last_row = static_cast<int>(echoes.residual.rows()) - 1;
  const double record_end_ns = echoes.axes.time_ns(last_row);
  double before_ns = 0, after_ns = 0;
  for (const Body& other : bodies) {
    const double far_ns = other.curve.apex_ns + other.far_side_delay_ns();
    before_ns = std::max(before_ns, apex_ns - other.curve.apex_ns);
    after_ns = std::max(after_ns, (far_ns < record_end_ns + period_ns ? far_ns : other.curve.apex_ns) - apex_ns);
  }

  const double moveout_ns = std::min(std::max(record_end_ns - apex_ns, period_ns), moveout_periods * period_ns);
  const double reach_m = body.curve.offset_m(moveout_ns) / body.stretch;
  std::vector<int> within;
  for (int column = 0; column < std::ssize(echoes.positions_m); ++column) {
    if (std::abs(echoes.positions_m[column] - body.curve.position_m) <= reach_m) within.push_back(column);
  }
  const std::size_t stride = (within.size() + most_columns - 1) / most_columns;
  double latest_ns = apex_ns;
  for (std::size_t index = stride / 2; index < within.size(); index += stride) {
    columns.push_back(within[index]);
    latest_ns = std::max(latest_ns, body.time_ns(echoes.positions_m[within[index]]));
  }

  const auto row_at = [&](double time_ns) {
    return std::clamp(static_cast<int>(echoes.axes.row_at(time_ns)), 0, last_row);
  };
  first_row = row_at(apex_ns - before_ns - lead_periods * period_ns);
  rows = row_at(latest_ns + after_ns + tail_periods * period_ns) - first_row + 1;
  const double first_ns = echoes.axes.time_ns(first_row);
  band_ = echoes.band_covering(std::min(first_ns, apex_ns - before_ns - band_lead_periods * period_ns),
                               echoes.axes.time_ns(first_row + rows) + period_ns / 2);
  transform_.emplace(band_, first_ns, echoes.axes.sample_interval_ns, rows);
  pulse_ = echoes.pulse_spectrum(band_);
  log_frequencies_.resize(band_.count);
  for (int index = 0; index < band_.count; ++index) {
    log_frequencies_[index] = std::complex<float>(std::log(band_.frequency(index) * period_ns / (2 * simulate::pi)));
  }

  weights = cut_from(echoes.usable);
  for (int index = 0; index < weights.cols(); ++index) {
    const double arrival_ns = body.time_ns(echoes.positions_m[columns[index]]);
    for (int row = 0; row < rows; ++row) {
      const double since_ns = echoes.axes.time_ns(first_row + row) - arrival_ns;
      if (since_ns < -before_ns - lead_periods * period_ns || since_ns > after_ns + tail_periods * period_ns) {
        weights(row, index) = 0;
      }
    }
  }
}

Eigen::ArrayXXf Window::cut_from(const Eigen::ArrayXXf& line) const {
  Eigen::ArrayXXf values(rows, std::ssize(columns));
  for (int index = 0; index < values.cols(); ++index)
    values.col(index) = line.col(columns[index]).segment(first_row, rows);
  return values;
}

void Window::add_to(Eigen::ArrayXXf& line, const Eigen::ArrayXXf& values) const {
  for (int index = 0; index < values.cols(); ++index)
    line.col(columns[index]).segment(first_row, rows) += values.col(index);
}

std::vector<double> Window::offsets_m(const Body& body) const {
  std::vector<double> offsets(columns.size());
  std::ranges::transform(columns, offsets.begin(), [&](int column) {
    return body.along_m(echoes_->positions_m[column]) - body.curve.position_m;
  });
  return offsets;
}

simulate::Spectra Window::response(const Body& body) const {
  return simulate::cylinder_response(ground_about(body), body.cylinder(), offsets_m(body), band_).colwise() *
         pulse_.col(0);
}

simulate::Spectra Window::response(const Body& body, const simulate::Illumination& waves) const {
  return waves.response(ground_about(body), body.cylinder(), offsets_m(body)).colwise() * pulse_.col(0);
}

const simulate::Illumination& Window::waves_near(const Body& body, double leeway) {
  for (const auto& [lit, waves] : lit_ | std::views::reverse) {
    const bool holds_it = body.curve.radius_m < simulate::Illumination::widest * lit.curve.radius_m;
    if (holds_it && stray(body, lit) < leeway) return waves;
  }
  return lit_.emplace_back(body, simulate::Illumination(ground_about(body), body.cylinder(), offsets_m(body), band_))
      .second;
}

Eigen::ArrayXXf Window::traces(const simulate::Spectra& spectra, const Body& body) const {
  const std::complex<float> turn(0, static_cast<float>(body.phase));
  const Eigen::ArrayXcf filter =
      ((static_cast<float>(body.tilt) - static_cast<float>(body.ringing) * log_frequencies_) * log_frequencies_ + turn)
          .exp();
  const std::vector<float> values = transform_->traces(spectra.colwise() * filter);
  const Eigen::ArrayXf gain = (static_cast<float>(body.growth) * periods_after_apex(body)).exp();
  const Eigen::ArrayXf beam = (static_cast<float>(-body.narrowing) * sines_squared(body)).exp();
  return (Eigen::Map<const Eigen::ArrayXXf>(values.data(), rows, std::ssize(columns)).colwise() * gain).rowwise() *
         beam.transpose();
}

simulate::Spectra Window::tilting_of(const simulate::Spectra& spectra) const {
  return spectra.colwise() * log_frequencies_;
}

Eigen::ArrayXf Window::sines_squared(const Body& body) const {
  Eigen::ArrayXf sines(columns.size());
  std::ranges::transform(columns, sines.begin(), [&](int column) {
    return static_cast<float>(body.sine_squared(echoes_->positions_m[column]));
  });
  return sines;
}

simulate::Spectra Window::rate_of(const simulate::Spectra& spectra) const {
  simulate::Spectra rate = spectra;
  for (int index = 0; index < band_.count; ++index) {
    rate.row(index) *= std::complex<float>(simulate::imaginary * band_.frequency(index));
  }
  return rate;
}

Eigen::ArrayXf Window::periods_after_apex(const Body& body) const {
  const auto periods = [&](int row) { return (echoes_->axes.time_ns(row) - body.curve.apex_ns) / echoes_->period_ns; };
  return Eigen::ArrayXf::LinSpaced(rows, periods(first_row), periods(first_row + rows - 1));
}

}  // namespace rootecho::fit
