#include "fit/waveform/line_fit.hpp"

#include <algorithm>

#include "fit/shared_velocity.hpp"
#include "fit/velocity_trend.hpp"
#include "fit/waveform/catalogue.hpp"

namespace rootecho::fit {
namespace {

/// Arms are fitted until they lag the apex by this many periods, or by this share of the time to the axis.
constexpr double fitted_moveout_periods = 2.5;
constexpr double fitted_moveout_share = 0.8;
constexpr int fitted_columns = 24;
constexpr double subtracted_moveout_periods = 5;
constexpr int subtracted_columns = 1 << 20;
constexpr int least_columns = 5;

constexpr int tried_bodies = 4;
/// A start that costs this much more than the best is not followed further.
constexpr double hopeless_cost = 8;
/// A body within this cost of the best is plausible at the 90% level.
constexpr double rival_cost = 1.5;
/// A model that explains less is neither subtracted nor asked for the velocity.
constexpr double least_subtracted = 0.2;
constexpr double least_voting = 0.5;
/// The velocity under one target differs from the line's by about this fraction, however well it is measured.
constexpr double local_velocity_deviation = 0.005;

/// A fitted target's echo, as it was taken out of the residual.
struct Patch {
  Window window;
  Eigen::ArrayXXf values;
};

class LineFitter {
 public:
  LineFitter(Echoes echoes, std::span<const Hyperbola> guesses, Prior velocity)
      : echoes_(std::move(echoes)), original_(echoes_.residual), guesses_(guesses), patches_(guesses.size()) {
    line_ = {std::vector<TargetFit>(guesses.size()), velocity};
  }

  void start_round() {
    echoes_.remove_background();
    echoes_.estimate_pulse(permittivity_from_velocity(line_.velocity_m_per_ns.value));
  }

  void search(std::size_t index, int steps) {
    if (!catalogue_) catalogue_.emplace(echoes_, line_.velocity_m_per_ns.value);
    TargetFit& target = line_.targets[index];
    put_back(index);
    const Body guess{guesses_[index]};
    std::vector<Body> starts = catalogue_->likely_bodies(echoes_, guess, tried_bodies);
    if (starts.empty()) return;
    add_wide_start(starts, guess);
    if (target.best.explained > least_subtracted) starts.insert(starts.begin(), target.own.body);

    const Window window = fitting_window(starts);
    if (std::ssize(window.columns) < least_columns) return;
    const Eigen::ArrayXXf data = window.cut_from(echoes_.residual);
    std::vector<BodyFit> fits;
    fits.reserve(starts.size());
    for (const Body& start : starts) {
      fits.push_back(descend(window, data, start, {1, false, {start.curve.velocity_m_per_ns, 0}}));
    }
    std::ranges::stable_sort(fits, {}, &BodyFit::cost);
    const double hopeless = fits.front().cost + hopeless_cost;
    for (std::size_t rank = 0; rank < std::min<std::size_t>(fits.size(), 2) && fits[rank].cost < hopeless; ++rank) {
      fits[rank] = descend(window, data, at_own_velocity(fits[rank].body), {steps, true, line_.velocity_m_per_ns});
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
    constexpr int most_rounds = 5, steps = 3;
    constexpr double settled_velocity = 0.002;
    TargetFit& target = line_.targets[index];
    for (int round = 0; round < most_rounds && target.own.explained > least_voting && is_wide(target.own.body);
         ++round) {
      const Body start = target.own.body;
      echoes_.remove_background();
      put_back(index);
      const Window window = fitting_window({&start, 1});
      // The hyperbola's own velocity assumed a thinner target.
      const Prior loosely{line_.velocity_m_per_ns.value, 2 * line_.velocity_m_per_ns.deviation};
      target.best = target.own = descend(window, window.cut_from(echoes_.residual), start, {steps, true, loosely});
      subtract(index);
      if (std::abs(target.own.body.curve.velocity_m_per_ns / start.curve.velocity_m_per_ns - 1) < settled_velocity)
        break;
    }
  }

  void share_velocity() {
    std::vector<VelocityVote> votes;
    std::vector<double> times_ns;
    for (const TargetFit& target : line_.targets) {
      if (target.own.explained < least_voting) continue;
      const double error = std::hypot(target.own.error(velocity), local_velocity_deviation);
      votes.push_back({{target.own.body.curve.velocity_m_per_ns, error}, target.own.explained});
      times_ns.push_back(target.own.body.curve.apex_ns);
    }
    if (line_.velocity_m_per_ns.deviation == 0 || votes.empty()) return;
    line_.velocity_m_per_ns = *shared_velocity(votes);
    line_.velocity_fitted = true;
    trend_ = velocity_trend(votes, times_ns);
  }

  void settle(std::size_t index) {
    constexpr int steps = 3;
    TargetFit& target = line_.targets[index];
    put_back(index);
    target.own_share = energy_at_apex(echoes_.residual, index) / energy_at_apex(original_, index);
    if (target.best.explained == 0) return;
    Body start = target.own.body;
    const double velocity_m_per_ns = trend_ ? trend_->at(start.curve.apex_ns) : line_.velocity_m_per_ns.value;
    start.stretch *= velocity_m_per_ns / start.curve.velocity_m_per_ns;
    start.curve.velocity_m_per_ns = velocity_m_per_ns;
    const Window window = fitting_window({&start, 1});
    const Eigen::ArrayXXf data = window.cut_from(echoes_.residual);
    target.best = descend(window, data, start, {steps, true, {velocity_m_per_ns, 0}});
    subtract(index);
    const Eigen::ArrayXXf model = data - window.cut_from(echoes_.residual);
    target.pictures = {static_cast<int>(data.cols()),
                       window.rows,
                       {data.data(), data.data() + data.size()},
                       {model.data(), model.data() + model.size()}};
  }

  [[nodiscard]] LineFit result() && { return std::move(line_); }

 private:
  [[nodiscard]] bool is_wide(const Body& body) const {
    return body.curve.radius_m > body.curve.velocity_m_per_ns * echoes_.period_ns / 2;
  }

  /// A wide cylinder's far side may lie outside the record; then only the hyperbola's shape suggests its radius.
  void add_wide_start(std::vector<Body>& starts, const Body& guess) const {
    if (!is_wide(guess)) return;
    Body wide = guess;
    wide.permittivity = 2.5 * permittivity_from_velocity(guess.curve.velocity_m_per_ns);
    starts.push_back(wide);
  }

  /// A stretch and a velocity widen a hyperbola alike.
  [[nodiscard]] Body at_own_velocity(Body body) const {
    if (line_.velocity_m_per_ns.deviation > 0) body.curve.velocity_m_per_ns /= std::exchange(body.stretch, 1);
    return body;
  }

  [[nodiscard]] Window fitting_window(std::span<const Body> bodies) const {
    const Hyperbola& curve = bodies.front().curve;
    const double axis_periods = 2 * curve.centre_depth_m() / curve.velocity_m_per_ns / echoes_.period_ns;
    const double most_periods = is_wide(bodies.front()) ? subtracted_moveout_periods : fitted_moveout_periods;
    return {echoes_, bodies, std::min(most_periods, fitted_moveout_share * axis_periods), fitted_columns};
  }

  [[nodiscard]] double energy_at_apex(const Eigen::ArrayXXf& line, std::size_t index) const {
    const Body point{guesses_[index]};
    const Window window(echoes_, {&point, 1}, 0.25, fitted_columns);
    const Eigen::ArrayXf near = (window.periods_after_apex(point).abs() < 0.6F).cast<float>();
    return (window.cut_from(line).square().colwise() * near).sum() + std::numeric_limits<float>::min();
  }

  void put_back(std::size_t index) {
    if (const auto patch = std::exchange(patches_[index], {})) patch->window.add_to(echoes_.residual, patch->values);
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
  std::span<const Hyperbola> guesses_;
  std::vector<std::optional<Patch>> patches_;
  std::optional<Catalogue> catalogue_;
  std::optional<VelocityTrend> trend_;
  LineFit line_;
};

}  // namespace

LineFit fit_line(Echoes echoes, std::span<const Hyperbola> guesses, Prior velocity_m_per_ns,
                 const std::function<void(double)>& report_progress) {
  constexpr int rounds = 3, rough_steps = 1, close_steps = 5;
  LineFitter fitter(std::move(echoes), guesses, velocity_m_per_ns);
  for (int round = 0; round < rounds; ++round) {
    if (round == rounds - 1) fitter.share_velocity();
    fitter.start_round();
    for (std::size_t index = 0; index < guesses.size(); ++index) {
      round == rounds - 1 ? fitter.settle(index) : fitter.search(index, round == 0 ? rough_steps : close_steps);
      if (round == 1) fitter.pursue_if_wide(index);
      report_progress((round + (index + 1.0) / guesses.size()) / rounds);
    }
  }
  return std::move(fitter).result();
}

}  // namespace rootecho::fit
