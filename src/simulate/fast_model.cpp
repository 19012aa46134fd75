#include "simulate/fast_model.hpp"

#include <algorithm>
#include <cmath>

#include "radargram/statistics.hpp"
#include "simulate/fast_echo.hpp"
#include "simulate/instrument.hpp"
#include "simulate/section.hpp"
#include "simulate/soil_clutter.hpp"

namespace rootecho::simulate {
namespace {

/// The direct wave is strong enough for the edge of its band to show; echoes are not, and cost far more.
constexpr double direct_band_over_centre = 4.2;
constexpr double echo_band_over_centre = 3.3;
constexpr double scene_damping = 4;
/// A cylinder along the line lies across the electric field, and echoes this much of what it would along the field.
constexpr double strength_along_the_line = 0.3;
/// An echo is followed to this multiple of the record's length, as its surface wave arrives sooner than its ray.
constexpr double followed_over_recorded = 1.3;
/// A stone is round, so its echo dies away sooner than a cylinder's: at this multiple of its time at the apex.
constexpr double stone_followed_over_apex = 2.2;
constexpr int points_along_a_ray = 4;

/// From 1 down to 0 as the fraction goes from 0 to 1.
double fading(double fraction) { return (1 + std::cos(pi * std::clamp(fraction, 0.0, 1.0))) / 2; }

/// Adds up a scene's responses.
class LineResponse {
 public:
  explicit LineResponse(const Scene& scene)
      : scene_(&scene),
        ground_(ground_of(scene)),
        positions_m_(antenna_positions_m(scene)),
        last_ns_(scene.line.time_window_ns),
        band_(band_up_to(direct_band_over_centre)),
        echo_band_(band_up_to(echo_band_over_centre)),
        sum_(Spectra::Zero(band_.count, std::ssize(positions_m_))) {}

  void add_direct_wave() { sum_.colwise() += stratum_response(ground_, 0, band_).col(0); }

  void add_layer(std::size_t layer) {
    const double mean_m = scene_->soil.layers[layer].depth_m;
    if (2 * ground_.vertical_time_ns(mean_m) > last_ns_) return;
    const double velocity = velocity_from_permittivity(ground_.strata[layer].medium.permittivity);
    Spectra echo = stratum_response(ground_, layer + 1, band_).replicate(1, sum_.cols());
    std::vector<double> uneven_ns(positions_m_.size());
    std::ranges::transform(positions_m_, uneven_ns.begin(), [&](double position_m) {
      return uneven_soil_delay_ns(position_m, position_m, mean_m, 2 * mean_m / velocity);
    });
    // A flat echo comes through the soil of a whole Fresnel zone, not down one ray.
    const double zone_m = std::sqrt(velocity * period_ns(scene_->antenna) * mean_m / 2);
    const int aside = static_cast<int>(zone_m / 2 / scene_->line.trace_spacing_m);
    for (int trace = 0; trace < echo.cols(); ++trace) {
      const std::span zone(uneven_ns.begin() + std::max(0, trace - aside),
                           uneven_ns.begin() + std::min(static_cast<int>(echo.cols()), trace + aside + 1));
      const double depth_m = layer_depth_m(*scene_, layer, positions_m_[trace]);
      delay_trace(echo, trace, band_, 2 * (depth_m - mean_m) / velocity + mean(zone));
    }
    sum_ += echo;
  }

  void add_soil_clutter() {
    sum_.topRows(echo_band_.count) += soil_clutter_response(*scene_, positions_m_, echo_band_) +
                                      direct_wave_changes(*scene_, positions_m_, echo_band_);
  }

  void add_target(const SceneTarget& target) {
    const double apex_ns = travel_time_ns(ground_, target, target.position_m);
    if (apex_ns > last_ns_) return;
    double followed_ns = followed_over_recorded * last_ns_;
    if (target.material == Substance::stone) {
      followed_ns = std::min(followed_ns, stone_followed_over_apex * apex_ns + time_zero_ns(scene_->antenna));
    }
    const double fading_from_ns = followed_ns / followed_over_recorded;

    const double across = std::sin(target.crossing_deg * pi / 180);
    std::vector<int> traces;
    std::vector<double> offsets_m, times_ns;
    for (int trace = 0; trace < sum_.cols(); ++trace) {
      const double time_ns = travel_time_ns(ground_, target, positions_m_[trace]);
      if (time_ns > followed_ns) continue;
      traces.push_back(trace);
      times_ns.push_back(time_ns);
      offsets_m.push_back((positions_m_[trace] - target.position_m) * across);
    }

    Spectra echo = cylinder_response(ground_, cylinder_of(target), offsets_m, echo_band_);
    for (int column = 0; column < echo.cols(); ++column) {
      const double time_ns = times_ns[column], position_m = positions_m_[traces[column]];
      if (scene_->soil.variation > 0 && target.material != Substance::stone) {
        delay_trace(echo, column, band_, uneven_soil_delay_ns(position_m, target.position_m, target.depth_m, time_ns));
      }
      const double strength = std::lerp(strength_along_the_line, 1, across * across) *
                              dip_strength(target, offsets_m[column]) *
                              fading((time_ns - fading_from_ns) / (followed_ns - fading_from_ns));
      sum_.col(traces[column]).head(echo.rows()) += static_cast<float>(strength) * echo.col(column);
    }
  }

  [[nodiscard]] Radargram radargram() const {
    Radargram line = blank_radargram(*scene_);
    const Spectra pulse = pulse_spectrum(scene_->antenna.wavelet, scene_->antenna.frequency_mhz, band_);
    const BandTransform transform(band_, line.axes.start_ns, line.axes.sample_interval_ns, line.samples);
    line.values = transform.traces(sum_.colwise() * pulse.col(0));
    return line;
  }

 private:
  /// Bands that differ only in their count share their frequencies.
  [[nodiscard]] Band band_up_to(double multiple_of_centre) const {
    Band band = Band::covering(-time_zero_ns(scene_->antenna), last_ns_ - time_zero_ns(scene_->antenna) / 2,
                               multiple_of_centre * scene_->antenna.frequency_mhz);
    band.damping = scene_damping;
    return band;
  }

  /// A ray's time changes by half the permittivity's deviation along it.
  [[nodiscard]] double uneven_soil_delay_ns(double from_m, double to_m, double depth_m, double time_ns) const {
    double sum = 0;
    for (int point = 0; point < points_along_a_ray; ++point) {
      const double fraction = (point + 0.5) / points_along_a_ray;
      sum += soil_deviation(*scene_, std::lerp(from_m, to_m, fraction), fraction * depth_m);
    }
    return time_ns * sum / points_along_a_ray / 2;
  }

  /// The fade sets in at the apex and is complete some 25 degrees down the flank.
  [[nodiscard]] static double dip_strength(const SceneTarget& target, double offset_m) {
    const double down_the_flank = std::copysign(1.0, target.dip_fade) * offset_m / (target.depth_m + target.radius_m);
    return std::lerp(1 - std::abs(target.dip_fade), 1, fading(2 * down_the_flank));
  }

  const Scene* scene_;
  Ground ground_;
  std::vector<double> positions_m_;
  /// An echo that peaks after this does not reach back into the record.
  double last_ns_;
  Band band_;
  Band echo_band_;
  Spectra sum_;
};

}  // namespace

Radargram fast_field(const Scene& scene, Parts parts) {
  LineResponse response(scene);
  if (parts.direct_wave) response.add_direct_wave();
  if (parts.layers) {
    for (std::size_t layer = 0; layer < scene.soil.layers.size(); ++layer) response.add_layer(layer);
  }
  if (parts.clutter) {
    if (scene.soil.variation > 0) response.add_soil_clutter();
    for (const SceneTarget& stone : stones_of(scene)) response.add_target(stone);
  }
  if (parts.targets) {
    for (const SceneTarget& target : scene.targets) response.add_target(target);
  }
  return response.radargram();
}

Radargram fast_radargram(const Scene& scene) {
  Radargram radargram = fast_field(scene);
  apply_instrument(scene, radargram);
  return radargram;
}

}  // namespace rootecho::simulate
