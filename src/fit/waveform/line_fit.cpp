#include "fit/waveform/line_fit.hpp"

#include <algorithm>

#include "fit/shared_velocity.hpp"
#include "fit/velocity_trend.hpp"
#include "fit/waveform/starts.hpp"

namespace rootecho::fit {
namespace {

/// Arms are fitted until they lag the apex by this many periods, or by this share of the time to the axis.
constexpr double fitted_moveout_periods = 2.5;
constexpr double fitted_moveout_share = 0.8;
constexpr int fitted_columns = 24;
constexpr double subtracted_moveout_periods = 5;
constexpr int subtracted_columns = 1 << 20;
constexpr int least_columns = 5;

/// A start that costs this much more than the best is not followed further.
constexpr double hopeless_cost = 8;
/// A body within this cost of the best is plausible at the 90% level.
constexpr double rival_cost = 1.5;
/// What a body costs for being crossed at an angle.
constexpr double oblique_cost = 1;
/// A model that explains less is not subtracted, asked for the velocity or pursued.
constexpr double least_subtracted = 0.2;
constexpr double least_voting = 0.3;
constexpr double least_pursued = 0.5;
/// The velocity under one target differs from the line's by about this fraction, however well it is measured.
constexpr double local_velocity_deviation = 0.005;

/// The antenna is judged on the surest targets. 2-D simulations give a narrowing near 0, and real lines from 1 to 3.
constexpr std::size_t antenna_witnesses = 6;
constexpr double least_real_narrowing = 0.7;
constexpr double narrowing_scatter = 0.5;

/// Waves are computed again when a body has moved by this fraction: see DescentOptions.
constexpr double rough_leeway = 0.15;
constexpr double close_leeway = 0.04;
constexpr double final_leeway = 0.01;

/// A fitted target's echo, as it was taken out of the residual.
struct Patch {
  Window window;
  Eigen::ArrayXXf values;
};

class LineFitter {
 public:
  LineFitter(Echoes echoes, std::span<const Guess> guesses, Prior velocity)
      : echoes_(std::move(echoes)), original_(echoes_.residual), guesses_(guesses), patches_(guesses.size()) {
    line_ = {std::vector<TargetFit>(guesses.size()), velocity};
  }

  void start_round() {
    echoes_.remove_background();
    if (line_.antenna.knows_pulse) {
      echoes_.estimate_pulse(permittivity_from_velocity(line_.velocity_m_per_ns.value), clean_background_ns());
    } else {
      echoes_.assume_plain_pulse();
    }
  }

  void search(std::size_t index, int steps, double leeway) {
    TargetFit& target = line_.targets[index];
    put_back(index);
    const std::vector<Body> starts = starts_for(index);
    if (starts.empty()) return;
    Window window = fitting_window(starts);
    if (std::ssize(window.columns) < least_columns) return;
    const Eigen::ArrayXXf data = window.cut_from(echoes_.residual);
    const auto fit_from = [&](const Body& start, const DescentOptions& options) {
      BodyFit fit = descend(window, data, start, options);
      fit.cost += doubt(fit.body, echoes_, line_.antenna) + (fit.body.oblique ? oblique_cost : 0);
      return fit;
    };
    std::vector<BodyFit> fits;
    fits.reserve(starts.size());
    for (const Body& start : starts) {
      fits.push_back(fit_from(start, {1, false, {start.curve.velocity_m_per_ns, 0}, line_.antenna, rough_leeway}));
    }
    std::ranges::stable_sort(fits, {}, &BodyFit::cost);
    const double hopeless = fits.front().cost + hopeless_cost;
    for (std::size_t rank = 0; rank < std::min<std::size_t>(fits.size(), 2) && fits[rank].cost < hopeless; ++rank) {
      fits[rank] =
          fit_from(at_own_velocity(fits[rank].body), {steps, true, line_.velocity_m_per_ns, line_.antenna, leeway});
    }
    std::ranges::stable_sort(fits, {}, &BodyFit::cost);
    target.best = target.own = fits.front();
    target.rivals.clear();
    for (const BodyFit& fit : std::span(fits).subspan(1)) {
      if (fit.cost < target.best.cost + rival_cost) target.rivals.push_back(fit.body);
    }
    subtract(index);
  }

  /// A wide cylinder's flat top biases the background, and its radius and the velocity mend only together, slowly.
  void pursue_if_wide(std::size_t index) {
    constexpr int most_rounds = 6, steps = 3;
    constexpr double settled_velocity = 0.002;
    TargetFit& target = line_.targets[index];
    for (int round = 0; round < most_rounds; ++round) {
      const Body start = target.own.body;
      if (target.own.explained < least_pursued || !is_wide(start, echoes_) || !shows_size(start, echoes_) ||
          start.oblique)
        return;
      echoes_.remove_background();
      put_back(index);
      Window window = fitting_window({&start, 1});
      const DescentOptions options{steps, true, loosely(), line_.antenna, final_leeway};
      target.best = target.own = descend(window, window.cut_from(echoes_.residual), start, options);
      subtract(index);
      if (std::abs(target.own.body.curve.velocity_m_per_ns / start.curve.velocity_m_per_ns - 1) < settled_velocity)
        return;
    }
  }

  /// Of the targets fitted so far.
  [[nodiscard]] bool beam_is_narrow() const {
    double weights = 0, sum = 0;
    for (const TargetFit& target : line_.targets) {
      if (target.best.explained == 0) continue;
      const double weight = 1 / (target.best.covariance(narrowing, narrowing) + narrowing_scatter * narrowing_scatter);
      weights += weight;
      sum += weight * target.best.body.narrowing;
    }
    return sum > least_real_narrowing * weights;
  }

  void start_again(const AntennaModel& antenna) {
    for (std::size_t index = 0; index < patches_.size(); ++index) put_back(index);
    line_.antenna = antenna;
    std::ranges::fill(line_.targets, TargetFit{});
    catalogue_.reset();
    start_round();
  }

  void share_velocity() {
    std::vector<VelocityVote> votes;
    std::vector<double> times_ns;
    for (std::size_t index = 0; index < guesses_.size(); ++index) {
      const TargetFit& target = line_.targets[index];
      const std::optional<Prior>& own = target.own.velocity_m_per_ns;
      if (!own || !guesses_[index].votes || target.own.explained < least_voting) continue;
      votes.push_back({{own->value, std::hypot(own->deviation, local_velocity_deviation)}, target.own.explained});
      times_ns.push_back(target.own.body.curve.apex_ns);
    }
    if (votes.empty()) return;
    const auto is_wide_fit = [&](const TargetFit& target) { return is_wide(target.own.body, echoes_); };
    votes.push_back({std::ranges::all_of(line_.targets, is_wide_fit) ? loosely() : line_.velocity_m_per_ns});
    line_.velocity_m_per_ns = *shared_velocity(votes);
    line_.velocity_fitted = true;
    trend_ = velocity_trend(std::span(votes).first(times_ns.size()), times_ns, line_.velocity_m_per_ns.value);
  }

  void settle(std::size_t index) {
    constexpr int steps = 3;
    TargetFit& target = line_.targets[index];
    const std::optional<Patch> patch = put_back(index);
    target.own_share = share_left_at(guesses_[index].curve);
    if (patch) target.own_share = std::max(target.own_share, share_left_at(target.own.body.curve));
    if (target.best.explained == 0) return;
    Body start = target.own.body;
    const double velocity_m_per_ns = line_.velocity_m_per_ns.value * trend_.at(start.curve.apex_ns);
    start.stretch *= velocity_m_per_ns / start.curve.velocity_m_per_ns;
    start.curve.velocity_m_per_ns = velocity_m_per_ns;
    Window window = fitting_window({&start, 1});
    const Eigen::ArrayXXf data = window.cut_from(echoes_.residual);
    target.best = descend(window, data, start, {steps, true, {velocity_m_per_ns, 0}, line_.antenna, final_leeway});
    const Body& body = target.best.body;
    const Eigen::ArrayXXf model = static_cast<float>(body.amplitude) *
                                  window.traces(window.response(body, window.waves_near(body, final_leeway)), body);
    target.pictures = {static_cast<int>(data.cols()),
                       window.rows,
                       {data.data(), data.data() + data.size()},
                       {model.data(), model.data() + model.size()}};
    // The neighbours are served as well by the echo as it was subtracted before.
    if (patch) patch->window.add_to(echoes_.residual, -patch->values);
  }

  [[nodiscard]] LineFit result() && { return std::move(line_); }

 private:
  [[nodiscard]] double clean_background_ns() const {
    double clean_ns = std::numeric_limits<double>::infinity();
    for (std::size_t index = 0; index < guesses_.size(); ++index) {
      const Hyperbola& curve = guesses_[index].curve;
      if (patches_[index] || !fills_line(curve, echoes_)) continue;
      clean_ns = std::min(clean_ns, curve.apex_ns - echoes_.period_ns / 2);
    }
    return clean_ns;
  }

  /// The hyperbolas' velocity came from the same echoes, and assumed thin targets.
  [[nodiscard]] Prior loosely() const { return {line_.velocity_m_per_ns.value, 2 * line_.velocity_m_per_ns.deviation}; }

  [[nodiscard]] std::vector<Body> starts_for(std::size_t index) {
    if (!catalogue_) catalogue_.emplace(echoes_, line_.velocity_m_per_ns.value, line_.antenna);
    std::vector<Body> starts = starts_of(guesses_[index], *catalogue_, echoes_, line_.antenna);
    const TargetFit& target = line_.targets[index];
    if (target.best.explained > least_subtracted) starts.insert(starts.begin(), target.own.body);
    return starts;
  }

  /// A stretch and a velocity widen a hyperbola alike.
  [[nodiscard]] Body at_own_velocity(Body body) const {
    if (line_.velocity_m_per_ns.deviation > 0 && !body.oblique)
      body.curve.velocity_m_per_ns /= std::exchange(body.stretch, 1);
    return body;
  }

  [[nodiscard]] Window fitting_window(std::span<const Body> bodies) const {
    const Hyperbola& curve = bodies.front().curve;
    const double axis_periods = 2 * curve.centre_depth_m() / curve.velocity_m_per_ns / echoes_.period_ns;
    const double most_periods = is_wide(bodies.front(), echoes_) ? subtracted_moveout_periods : fitted_moveout_periods;
    return {echoes_, bodies, std::min(most_periods, fitted_moveout_share * axis_periods), fitted_columns};
  }

  /// Of the energy about an apex.
  [[nodiscard]] double share_left_at(const Hyperbola& curve) const {
    const Body point{curve};
    const Window window(echoes_, {&point, 1}, 0.25, fitted_columns);
    const Eigen::ArrayXf near = (window.periods_after_apex(point).abs() < 0.6F).cast<float>();
    const auto energy_in = [&](const Eigen::ArrayXXf& line) {
      return (window.cut_from(line).square().colwise() * near).sum() + std::numeric_limits<float>::min();
    };
    return energy_in(echoes_.residual) / energy_in(original_);
  }

  std::optional<Patch> put_back(std::size_t index) {
    std::optional<Patch> patch = std::exchange(patches_[index], {});
    if (patch) patch->window.add_to(echoes_.residual, patch->values);
    return patch;
  }

  void subtract(std::size_t index) {
    const BodyFit& fit = line_.targets[index].best;
    if (fit.explained < least_subtracted) return;
    const Window window(echoes_, {&fit.body, 1}, subtracted_moveout_periods, subtracted_columns);
    patches_[index] = {window,
                       static_cast<float>(fit.body.amplitude) * window.traces(window.response(fit.body), fit.body)};
    window.add_to(echoes_.residual, -patches_[index]->values);
  }

  Echoes echoes_;
  Eigen::ArrayXXf original_;
  std::span<const Guess> guesses_;
  std::vector<std::optional<Patch>> patches_;
  std::optional<Catalogue> catalogue_;
  VelocityTrend trend_;
  LineFit line_;
};

}  // namespace

LineFit fit_line(Echoes echoes, std::span<const Guess> guesses, Prior velocity_m_per_ns,
                 const std::function<void(double)>& report_progress) {
  constexpr int rounds = 3, rough_steps = 1, close_steps = 5;
  LineFitter fitter(std::move(echoes), guesses, velocity_m_per_ns);
  const std::size_t count = guesses.size();
  const auto search_roughly = [&](std::size_t index) { fitter.search(index, rough_steps, rough_leeway); };
  const auto beam_is_narrow_with = [&](const AntennaModel& antenna) {
    fitter.start_again(antenna);
    for (std::size_t index = 0; index < std::min(count, antenna_witnesses); ++index) search_roughly(index);
    return fitter.beam_is_narrow();
  };
  const auto run_round = [&](int round, const auto& fit_target) {
    for (std::size_t index = 0; index < count; ++index) {
      fit_target(index);
      report_progress((round + (index + 1.0) / count) / rounds);
    }
  };

  // A wrong body can pass for a narrow beam, and so can a wrong pulse; a real antenna shows it either way.
  fitter.start_again(beam_is_narrow_with(any_beam) && beam_is_narrow_with(real_antenna) ? real_antenna : line_source);
  run_round(0, search_roughly);
  fitter.start_round();
  run_round(1, [&](std::size_t index) {
    fitter.search(index, close_steps, close_leeway);
    fitter.pursue_if_wide(index);
  });
  fitter.share_velocity();
  fitter.start_round();
  run_round(2, [&](std::size_t index) { fitter.settle(index); });
  return std::move(fitter).result();
}

}  // namespace rootecho::fit
