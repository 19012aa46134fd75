#include "fit/waveform/catalogue.hpp"

#include <algorithm>
#include <array>

namespace rootecho::fit {
namespace {

using simulate::Complex;

/// An entry spans these periods about the echo of its top.
constexpr double lead_periods = 1.5;
constexpr double length_periods = 8.5;
/// The top is sought this far about the guess; further above it, as the guess may be the far side's echo.
constexpr double sought_before_periods = 2.2;
constexpr double sought_after_periods = 0.8;
constexpr double summed_moveout_periods = 0.8;

/// Entries of one material differ by this much in the far side's delay.
constexpr double delay_step_periods = 0.2;

struct Material {
  double permittivity;
  double longest_delay_periods;
};
constexpr std::array materials{Material{1, 1.2}, Material{10, 3}, Material{16, 6}, Material{26, 4.4},
                               Material{water_permittivity, 4.4}};
/// A material nearer than this ratio to the soil gives no echo to speak of.
constexpr double least_contrast = 1.2;

/// The sum of e_n (-1)^n T_n, times the spreading i / k of both ways, with time 0 at the top.
Complex backscatter(const simulate::Cylinder& cylinder, const simulate::Medium& soil, Complex frequency) {
  const std::vector<Complex> series = simulate::scattering_coefficients(cylinder, soil, frequency);
  Complex sum = -series.front();
  for (std::size_t order = 0; order < series.size(); ++order) sum += (order % 2 == 0 ? 2.0 : -2.0) * series[order];
  const Complex wavenumber = simulate::wavenumber(soil, frequency);
  return sum * simulate::imaginary / wavenumber * simulate::lag(2.0 * wavenumber * cylinder.radius_m);
}

/// The residual summed along the arms of a body, from `start_ns` at its apex.
Eigen::VectorXf summed_along(const Echoes& echoes, const Body& body, double start_ns, Eigen::Index samples) {
  const double reach_m = body.curve.offset_m(summed_moveout_periods * echoes.period_ns) / body.stretch;
  Eigen::VectorXf sum = Eigen::VectorXf::Zero(samples);
  for (int column = 0; column < echoes.residual.cols(); ++column) {
    const double position_m = echoes.positions_m[column];
    if (std::abs(position_m - body.curve.position_m) > reach_m) continue;
    const double start_row = echoes.axes.row_at(start_ns + body.time_ns(position_m) - body.curve.apex_ns);
    const auto first = static_cast<Eigen::Index>(std::floor(start_row));
    const auto fraction = static_cast<float>(start_row - first);
    for (Eigen::Index row = std::max<Eigen::Index>(first, 0);
         row < std::min(first + samples, echoes.residual.rows() - 1); ++row) {
      sum[row - first] += std::lerp(echoes.residual(row, column), echoes.residual(row + 1, column), fraction);
    }
  }
  return sum;
}

}  // namespace

/// An entry at one shift in time.
struct Catalogue::Match {
  float strength;
  float phase;
  double apex_ns;
  const Entry* entry;

  [[nodiscard]] bool is_like(const Match& other, double period_ns) const {
    const auto near = [&](double one_ns, double other_ns) { return std::abs(one_ns - other_ns) < 0.35 * period_ns; };
    return entry->permittivity.has_value() == other.entry->permittivity.has_value() && near(apex_ns, other.apex_ns) &&
           near(entry->far_side_delay_ns, other.entry->far_side_delay_ns);
  }
};

Catalogue::Catalogue(const Echoes& echoes, double velocity_m_per_ns, const AntennaModel& antenna) {
  const double period_ns = echoes.period_ns, wavelength_m = velocity_m_per_ns * period_ns;
  const simulate::Medium soil{permittivity_from_velocity(velocity_m_per_ns)};
  for (const double wavelengths : {0.06, 0.25}) entries_.push_back({wavelengths * wavelength_m});
  for (const auto [permittivity, longest_delay_periods] : materials) {
    if (std::max(permittivity / soil.permittivity, soil.permittivity / permittivity) < least_contrast) continue;
    for (int step = 1; step * delay_step_periods <= longest_delay_periods; ++step) {
      const double delay_ns = step * delay_step_periods * period_ns;
      entries_.push_back({delay_ns * velocity_from_permittivity(permittivity) / 4, permittivity, delay_ns});
    }
  }

  const simulate::Band band = echoes.band_covering(-(lead_periods + 1) * period_ns, (length_periods - 1) * period_ns);
  simulate::Spectra spectra(band.count, std::ssize(entries_));
  for (int entry = 0; entry < spectra.cols(); ++entry) {
    const Body body{{.radius_m = entries_[entry].radius_m}, entries_[entry].permittivity};
    for (int index = 0; index < band.count; ++index) {
      spectra(index, entry) = std::complex<float>(backscatter(body.cylinder(), soil, band.frequency(index)));
    }
  }
  const int samples = static_cast<int>(length_periods * period_ns / echoes.axes.sample_interval_ns);
  const simulate::BandTransform transform(band, -lead_periods * period_ns, echoes.axes.sample_interval_ns, samples);
  spectra.colwise() *= echoes.pulse_spectrum(band).col(0);
  const auto shapes_of = [&](const simulate::Spectra& some) -> Eigen::MatrixXf {
    return Eigen::Map<const Eigen::MatrixXf>(transform.traces(some).data(), samples, some.cols());
  };
  shapes_ = shapes_of(spectra);
  norms_ = shapes_.colwise().norm();
  if (!antenna.knows_pulse) turned_shapes_ = shapes_of(spectra * std::complex<float>(0, 1));
}

std::vector<Body> Catalogue::likely_bodies(const Echoes& echoes, const Body& guess, Filling filling, int count) const {
  if (count == 0) return {};
  const double period_ns = echoes.period_ns, step_ns = echoes.axes.sample_interval_ns / 2;
  const double record_end_ns = echoes.axes.time_ns(echoes.residual.rows() - 1);
  const double earliest_ns = std::max(guess.curve.apex_ns - sought_before_periods * period_ns,
                                      echoes.separation_m / guess.curve.velocity_m_per_ns + 0.2 * period_ns);
  std::vector<Match> matches;
  for (int shift = 0; earliest_ns + shift * step_ns < guess.curve.apex_ns + sought_after_periods * period_ns; ++shift) {
    const double apex_ns = earliest_ns + shift * step_ns, start_ns = apex_ns - lead_periods * period_ns;
    const auto recorded =
        std::min<Eigen::Index>(shapes_.rows(), std::lround((record_end_ns - start_ns) / (2 * step_ns)));
    if (recorded < 1) break;
    const Eigen::VectorXf sum = summed_along(echoes, guess, start_ns, recorded);
    const bool is_whole = recorded == shapes_.rows();
    for (int entry = 0; entry < shapes_.cols(); ++entry) {
      if (filling == (entries_[entry].permittivity ? Filling::metal : Filling::other)) continue;
      // With a free pulse, a body that ends above the guess would match some other echo.
      const double last_ns = apex_ns + entries_[entry].far_side_delay_ns;
      if (turned_shapes_.size() > 0 && last_ns < guess.curve.apex_ns - sought_after_periods * period_ns) continue;
      const auto shape = shapes_.col(entry).head(recorded);
      float phase = 0;
      float match = shape.dot(sum);
      if (turned_shapes_.size() > 0) {
        const float turned_match = turned_shapes_.col(entry).head(recorded).dot(sum);
        phase = std::atan2(turned_match, match);
        match = std::hypot(match, turned_match);
      }
      if (match > 0)
        matches.push_back({match / (is_whole ? norms_[entry] : shape.norm()), phase, apex_ns, &entries_[entry]});
    }
  }
  std::vector<Body> bodies;
  while (std::ssize(bodies) < count && !matches.empty()) {
    const Match best = std::ranges::max(matches, {}, &Match::strength);
    Body& body = bodies.emplace_back(guess);
    body.curve.apex_ns = best.apex_ns;
    body.curve.radius_m = best.entry->radius_m;
    body.permittivity = best.entry->permittivity;
    body.phase = best.phase;
    std::erase_if(matches, [&](const Match& match) { return match.is_like(best, period_ns); });
  }
  return bodies;
}

}  // namespace rootecho::fit
