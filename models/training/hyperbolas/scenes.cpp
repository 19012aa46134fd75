#include "scenes.hpp"

#include <algorithm>

#include "clutter.hpp"
#include "layouts.hpp"
#include "simulate/instrument.hpp"

namespace rootecho::training {
namespace {

namespace network = detect::network;

/// A target weaker than this multiple of the clutter is neither asked for nor forbidden.
constexpr double least_contrast = 2.8;
/// Noise averages out along a hyperbola, as clutter does not.
constexpr double noise_weight = 0.45;

class SceneMaker {
 public:
  SceneMaker(Random& random, const Site& site) : random_(random), site_(site), ideal_(random.chance(0.55)) {
    const double rows_per_period = ideal_ ? random.uniform(5, 7.3) : log_uniform(random, 4.3, 10);
    const double stretch =
        ideal_ || random.chance(0.5) ? log_uniform(random, 0.85, 1.18) : log_uniform(random, 0.5, 2.2);
    scale_ = {random.chance(0.8) ? random.uniform(0.85, 1.2) : random.uniform(0.55, 1.6),
              rows_per_ns / rows_per_period};
    spacing_m_ = network::nominal_velocity_m_per_ns / rows_per_period / stretch / scale_.traces;
    lead_ns_ = random.chance(0.85) ? random.uniform(1, 2) : random.uniform(0.5, 4);
    const double grid_rows = random.chance(0.8) ? random.uniform(56, 96) : random.uniform(110, 150);
    const double grid_columns = random.chance(0.88) ? random.uniform(125, 200) : random.uniform(45, 125);
    image_ = Image::Zero(std::lround(grid_rows * scale_.samples), std::lround(grid_columns * scale_.traces));
    beam_power_ = ideal_ || random.chance(0.3) ? 0 : random.uniform(0, 6);
    aperture_ = random.uniform(0.6, 1) * static_cast<double>(site.probes[0].flank.cols() - 2);
    aperture_edge_ = random.chance(0.5) ? 1 : 25;
    lag_rows_ = wander(random, image_.cols(), random.uniform(4, 25)) * random.uniform(0, ideal_ ? 0.35 : 0.8);
    const Eigen::ArrayXf pace = (wander(random, image_.cols(), 20) * (ideal_ ? 0 : random.uniform(0, 0.15))).exp();
    for (const float step : pace)
      walk_.positions_m.push_back(walk_.positions_m.empty() ? 0 : walk_.positions_m.back() + step * spacing_m_);
    usual_ = Eigen::ArrayXf::NullaryExpr(
        image_.rows(), [&](Eigen::Index row) { return static_cast<float>(site.usual_peak(time_at(row))); });
  }

  Example make(const Textures& textures) {
    const auto targets = random_layout(random_, site_, walk_.positions_m.back(), time_at(image_.rows()) - 0.7);
    add_clutter(textures);
    for (const Placement& target : targets) draw(target);
    for (const Placement& multiple : multiples(random_, site_, targets)) draw(multiple);
    add_direct_wave();
    record();
    Example example{.image = network::resampled(image_, scale_), .picture = !ideal_ && random_.chance(0.2)};
    example.mask = Image::Zero(example.image.rows(), example.image.cols());
    for (const Placement& target : targets) label(target, example);
    return example;
  }

 private:
  [[nodiscard]] double time_at(Eigen::Index row) const { return static_cast<double>(row) / rows_per_ns - lead_ns_; }
  [[nodiscard]] double row_at(double time_ns) const { return (time_ns + lead_ns_) * rows_per_ns; }

  /// The share of an echo that the beam, the aperture and the target's dip leave at an offset.
  [[nodiscard]] double fade(const Placement& placement, double offset_m) const {
    const double depth_m = placement.echo->target.depth_m + 0.3 * site_.velocity_m_per_ns;
    const double inside = std::clamp((aperture_ - std::abs(offset_m) / site_.offset_step_m) / aperture_edge_, 0.0, 1.0);
    return inside * std::pow(depth_m / std::hypot(depth_m, offset_m), beam_power_) *
           (1 - placement.dip_fade * std::tanh(2 * offset_m / depth_m));
  }

  void draw(const Placement& placement) {
    const Image& flank = placement.echo->flank;
    for (Eigen::Index column = 0; column < image_.cols(); ++column) {
      const double offset_m = (walk_.positions_m[column] - placement.position_m) * placement.narrowing;
      const double place = std::abs(offset_m) / site_.offset_step_m;
      if (place >= aperture_) continue;
      const auto before = static_cast<Eigen::Index>(place);
      const auto share = static_cast<float>(place - std::floor(place));
      add_shifted(image_, column, (1 - share) * flank.col(before) + share * flank.col(before + 1),
                  row_at(placement.apex_ns()) - Echo::apex_row + lag_rows_[column],
                  placement.gain * fade(placement, offset_m));
    }
  }

  void add_clutter(const Textures& textures) {
    const Eigen::Index rows = image_.rows(), columns = image_.cols();
    const bool simulated = random_.chance(ideal_ ? 0.75 : 0.35);
    const double step = simulated ? spacing_m_ / (site_.velocity_m_per_ns / 6) : log_uniform(random_, 0.6, 1.3);
    const Image piece = piece_of(random_, simulated ? textures.soil : one_of(random_, textures.recorded), rows,
                                 std::lround(static_cast<double>(columns + 1) * step) + 1);
    const Eigen::ArrayXf in_ground =
        ((Eigen::ArrayXf::LinSpaced(rows, 0, static_cast<float>(rows)) - row_at(-0.5)) / rows_per_ns).max(0).min(1);
    const double level = random_.chance(0.05) ? 0.002
                         : ideal_             ? log_uniform(random_, 0.015, 0.25)
                                              : log_uniform(random_, 0.03, 0.6);
    const Eigen::ArrayXf strength = usual_ * in_ground * level * (wander(random_, rows, 40) * 0.3F).exp();
    const Eigen::ArrayXf patches = (wander(random_, columns, 25) * random_.uniform(0, ideal_ ? 0.1 : 0.4)).exp();
    Image clutter =
        (network::resampled(piece, {step, 1}).leftCols(columns).colwise() * strength).rowwise() * patches.transpose();
    if (!ideal_ && random_.chance(0.3))
      clutter += ringing_bands(random_, rows, columns).colwise() * (strength * log_uniform(random_, 0.3, 1.5));
    clutter_ = clutter.square().rowwise().mean().sqrt().max(strength);
    image_ += clutter;
    if (random_.chance(ideal_ ? 0.35 : 0.6)) {
      image_ += layers(random_, site_, rows, columns).colwise() *
                (usual_ * in_ground * log_uniform(random_, 0.15, ideal_ ? 1.5 : 3));
    }
  }

  void add_direct_wave() {
    // Some files were saved with their background already removed.
    if (!ideal_ && random_.chance(0.1)) return;
    // A shielded antenna hears far less of itself than a line source does.
    const double strength = ideal_ ? 1 : log_uniform(random_, 0.03, 1),
                 unevenness = log_uniform(random_, 0.002, ideal_ ? 0.03 : 0.1);
    const double feature = random_.uniform(3, 15);
    const Eigen::ArrayXf coupling = 1 + wander(random_, image_.cols(), feature) * unevenness;
    const Eigen::ArrayXf delay = wander(random_, image_.cols(), feature) * unevenness * 3;
    for (Eigen::Index column = 0; column < image_.cols(); ++column) {
      add_shifted(image_, column, site_.direct_wave, row_at(0) - Echo::apex_row + delay[column],
                  strength * coupling[column]);
    }
  }

  void record() {
    const Eigen::Index rows = image_.rows();
    noise_ = usual_[rows / 2] * (random_.chance(0.1) ? 0.001 : log_uniform(random_, 0.008, 0.35));
    const double decay_db = 20 * std::log10(usual_[std::lround(row_at(1))] / usual_[rows - 1]);
    Scene scene{.antenna = {.frequency_mhz = frequency_mhz * random_.uniform(0.8, 1.15)},
                .seed = random_.integer(1, 1 << 30)};
    if (!ideal_ || random_.chance(0.5)) {
      scene.instrument = {.phase_deg = random_.uniform(-90, 90),
                          .ringing = random_.uniform(0, 0.5),
                          .gain_db = random_.uniform(0, 1.4) * decay_db,
                          .clip = ideal_ || random_.chance(0.7) ? 1 : random_.uniform(0.3, 1),
                          .jitter_ns = log_uniform(random_, 0.001, 0.025),
                          .coupling_variation = ideal_ ? 0 : log_uniform(random_, 0.005, 0.08)};
    }
    scene.instrument.noise = noise_ / image_.abs().maxCoeff();
    Radargram line{static_cast<int>(image_.cols()),
                   static_cast<int>(rows),
                   {image_.data(), image_.data() + image_.size()},
                   {.sample_interval_ns = 1 / rows_per_ns}};
    simulate::apply_instrument(scene, line);
    image_ = network::as_image(line);
    // Dead traces, and the bursts of a radio.
    for (int fault = !ideal_ && random_.chance(0.15) ? random_.integer(1, 4) : 0; fault > 0; --fault) {
      auto trace = image_.col(random_.integer(0, line.traces - 1));
      trace = trace * random_.uniform() + white_noise(random_, rows, 1).col(0) * trace.abs().mean() * random_.uniform();
    }
  }

  void label(const Placement& target, Example& example) const {
    const double column = walk_.column_at(target.position_m).value_or(0);
    const auto nearest_row = std::clamp<Eigen::Index>(std::lround(row_at(target.apex_ns())), 0, image_.rows() - 1);
    const double disturbance = std::hypot(clutter_[nearest_row], noise_weight * noise_);
    const double lag = lag_rows_[std::clamp<Eigen::Index>(std::lround(column), 0, image_.cols() - 1)];
    const GridPoint apex = scale_.to_grid({column, row_at(target.apex_ns()) + lag});
    const double period = rows_per_ns / scale_.samples, column_m = spacing_m_ * scale_.traces * target.narrowing;
    const SceneTarget& cylinder = target.echo->target;
    const double slope = 2 / site_.velocity_m_per_ns * column_m * period;
    const double semi_axis = (site_.time_ns(cylinder, 0) + 2 * cylinder.radius_m / site_.velocity_m_per_ns) * period;
    // As people draw it: to where the flanks have dropped by most of a period.
    const double drop = 0.7 * period, half_width = std::sqrt(drop * (drop + 2 * semi_axis)) / slope;
    const bool visible = target.gain * target.echo->peak > least_contrast * disturbance;
    example.labels.push_back(
        {visible ? Role::exact : Role::ignored,
         apex,
         {apex.trace - half_width, apex.sample - 0.7 * period, apex.trace + half_width, apex.sample + 1.1 * period},
         cylinder.material == Substance::metal,
         slope * slope / semi_axis,
         slope});
    if (visible) draw_mask(target, disturbance, example.mask);
  }

  /// The top echo, as far out as it stands above the clutter and is a fair share of what it is at the apex.
  void draw_mask(const Placement& target, double disturbance, Image& mask) const {
    constexpr double most_drop_ns = 4, least_share = 0.25;
    const Echo& echo = *target.echo;
    const Eigen::ArrayXf rows = Eigen::ArrayXf::LinSpaced(mask.rows(), 0, static_cast<float>(mask.rows() - 1));
    const auto strength = [&](double offset_m, double drop_ns) {
      const auto column =
          std::min<Eigen::Index>(std::lround(std::abs(offset_m) / site_.offset_step_m), echo.flank.cols() - 1);
      const auto around = echo.flank.col(column).segment(std::lround(Echo::apex_row + (drop_ns - 0.5) * rows_per_ns),
                                                         static_cast<int>(rows_per_ns));
      return target.gain * fade(target, offset_m) * around.abs().maxCoeff();
    };
    const double at_apex = strength(0, 0), least = std::clamp(1.5 * disturbance, least_share * at_apex, 0.7 * at_apex);
    for (Eigen::Index column = 0; column < mask.cols(); ++column) {
      const double trace = scale_.to_radargram({static_cast<double>(column), 0}).trace;
      const double offset_m = (walk_.position_m(trace).value_or(0) - target.position_m) * target.narrowing;
      const double drop_ns = site_.time_ns(echo.target, offset_m) - echo.apex_ns;
      if (drop_ns > most_drop_ns || strength(offset_m, drop_ns) < least) continue;
      const double lag = lag_rows_[std::clamp<Eigen::Index>(std::lround(trace), 0, image_.cols() - 1)];
      const auto row = static_cast<float>(scale_.to_grid({0, row_at(target.apex_ns() + drop_ns) + lag}).sample);
      mask.col(column) = mask.col(column).max((2.3F - (rows - row).abs()).min(1));
    }
  }

  Random& random_;
  const Site& site_;
  /// As a full-wave simulation would look, rather than a field line.
  bool ideal_;
  GridScale scale_;
  double spacing_m_ = 0, lead_ns_ = 0, noise_ = 0;
  /// The beam narrows as the cosine to this power.
  double beam_power_ = 0;
  /// Where tails end and how gradually, in steps of the site's offsets.
  double aperture_ = 0, aperture_edge_ = 0;
  Axes walk_;
  /// For each column: how much later everything arrives through the soil there.
  Eigen::ArrayXf lag_rows_;
  /// For each row: the peak of a usual echo, and the clutter's deviation.
  Eigen::ArrayXf usual_, clutter_;
  Image image_;
};

}  // namespace

Example random_scene(Random& random, const Site& site, const Textures& textures) {
  return SceneMaker(random, site).make(textures);
}

}  // namespace rootecho::training
