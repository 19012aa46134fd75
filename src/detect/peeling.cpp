#include "detect/peeling.hpp"

#include <algorithm>
#include <cmath>

#include "detect/gather.hpp"
#include "detect/smoothing.hpp"

namespace rootecho::detect {
namespace {

/// A peak is looked at if it stands this far above the clutter.
constexpr float least_contrast = 2.4F;
/// Less than this share of the round's strongest peak is left for a later round, when its neighbours have settled.
constexpr float round_range = 0.12F;
/// Less than this share of the first round's strongest is what subtraction leaves behind.
constexpr float whole_range = 0.02F;
constexpr float least_coherence = 0.42F;
constexpr float least_arm_coherence = 0.22F;
constexpr float clear_coherence = 0.7F;
/// A root crossed at 45 to 50 degrees has a hyperbola this much wider.
constexpr double oblique_widening = 1.35;
/// To either side.
constexpr double background_wavelengths = 5;
/// Bounds the work on a section that is all diffractions.
constexpr std::size_t most_peaks_a_round = 400;

bool is_coherent(const Echo& echo) {
  return echo.whole.coherence >= least_coherence && echo.weaker_arm.coherence >= least_arm_coherence;
}

/// A method's points may stray onto a neighbour, so a doubtful echo is tried again with the usual opening.
std::optional<Echo> follow_proposed(const EchoImage& image, const fit::Hyperbola& curve) {
  const auto coherence = [](const std::optional<Echo>& echo) { return echo ? echo->whole.coherence : -1; };
  std::optional<Echo> proposed = follow(image, curve);
  if (coherence(proposed) >= clear_coherence) return proposed;
  std::optional<Echo> usual = follow(image, image.point_echo(curve.position_m, curve.apex_ns));
  return coherence(usual) > coherence(proposed) ? usual : proposed;
}

bool is_clear(const Echo& echo) {
  return echo.whole.coherence >= clear_coherence && echo.tails.coherence >= clear_coherence;
}

void offer(std::optional<Candidate>& best, const Candidate& candidate) {
  if (!best || candidate.score > best->score) best = candidate;
}

}  // namespace

fit::Hyperbola curve_of(const Candidate& candidate, const EchoImage& image) {
  const fit::Hyperbola start = image.point_echo(image.position_of(candidate.apex), image.time_of(candidate.apex));
  // The apex counts for as much as the rest, which then mainly set the opening.
  constexpr double weight = 4;
  std::vector<fit::Pick> picks{{start.position_m, start.apex_ns, weight}};
  for (const GridPoint& point : candidate.curve) {
    picks.push_back({image.position_of(point), image.time_of(point), weight / candidate.curve.size()});
  }
  const double depth_m = start.centre_depth_m();
  return fit::fit_hyperbola(picks, start,
                            {.pick_error_ns = 0.15 * image.period_ns,
                             .velocity_m_per_ns = {image.velocity_m_per_ns, 0.1},
                             .radius_m = {0, 0.1 * depth_m + 0.2 * image.wavelength_m()},
                             .least_radius_m = -0.5 * depth_m})
      .curve;
}

bool under_one_apex(const fit::Hyperbola& one, const fit::Hyperbola& other, const EchoImage& image) {
  const double depth_m = image.velocity_m_per_ns * std::max(one.apex_ns, other.apex_ns) / 2;
  return std::abs(one.position_m - other.position_m) < 0.25 * image.wavelength_m() + 0.03 * depth_m;
}

void Peeling::take(Echo echo, std::optional<Candidate> proposal) {
  model(echo, residual_);
  subtract(echo, residual_);
  echoes_.push_back({std::move(echo), std::move(proposal)});
}

PeeledEcho* Peeling::taken_near(const fit::Hyperbola& curve, double periods) {
  PeeledEcho* nearest = nullptr;
  double least_ns = periods * residual_.period_ns;
  for (PeeledEcho& taken : echoes_) {
    const double gap_ns = std::abs(taken.echo.curve.apex_ns - curve.apex_ns);
    if (gap_ns >= least_ns || !under_one_apex(taken.echo.curve, curve, residual_)) continue;
    nearest = &taken;
    least_ns = gap_ns;
  }
  return nearest;
}

int Peeling::take_peaks(double velocity_m_per_ns) {
  const Focus focused = focus(residual_, velocity_m_per_ns);
  std::vector<Peak> found = peaks(focused, Clutter(residual_, focused), least_contrast);
  found.resize(std::min(found.size(), most_peaks_a_round));
  float weakest = found.empty() ? 0 : round_range * found.front().strength;
  for (const PeeledEcho& taken : echoes_) weakest = std::max(weakest, whole_range * taken.echo.amplitude);

  const std::size_t before = echoes_.size();
  for (const Peak& peak : found) {
    if (peak.strength < weakest) break;
    fit::Hyperbola guess = residual_.point_echo(residual_.position_m(peak.column), residual_.axes.time_ns(peak.row));
    guess.velocity_m_per_ns = velocity_m_per_ns;
    // It may have gone with an echo taken since the image was focused.
    if (amplitude_along(residual_, guess) < 0.7F * peak.strength) continue;
    std::optional<Echo> echo = follow(residual_, guess);
    if (echo && is_coherent(*echo) && !taken_near(echo->curve, 0.4)) take(std::move(*echo), std::nullopt);
  }
  return static_cast<int>(echoes_.size() - before);
}

void Peeling::take_focused() {
  const double velocity = residual_.velocity_m_per_ns;
  take_peaks(velocity);
  // Where nothing stands out there are no tails to look under.
  const bool any_clear = std::ranges::any_of(echoes_, [](const PeeledEcho& taken) { return is_clear(taken.echo); });
  if (any_clear) {
    settle();
    take_peaks(velocity);
  }
  take_peaks(oblique_widening * velocity);
  if (!any_clear) return;
  settle();
  take_peaks(velocity);
}

void Peeling::take_proposed(const Candidates& candidates) {
  struct Seed {
    const Candidate* candidate;
    fit::Hyperbola curve;
    float amplitude;
  };
  std::vector<Seed> seeds;
  for (const Candidate& candidate : candidates) {
    const fit::Hyperbola curve = curve_of(candidate, residual_);
    seeds.push_back({&candidate, curve, amplitude_along(residual_, curve)});
  }
  std::ranges::stable_sort(seeds, std::greater{}, &Seed::amplitude);

  for (const Seed& seed : seeds) {
    PeeledEcho* taken = taken_near(seed.curve, 0.75);
    std::optional<Echo> echo = taken ? std::nullopt : follow_proposed(residual_, seed.curve);
    // It may have slid onto a neighbour.
    if (echo && !under_one_apex(echo->curve, seed.curve, residual_)) echo.reset();
    if (echo) taken = taken_near(echo->curve, 0.4);
    if (taken) {
      offer(taken->proposal, *seed.candidate);
    } else if (echo && is_coherent(*echo)) {
      take(std::move(*echo), *seed.candidate);
    } else {
      // Without a model it stays in the image, and at the place where it was proposed.
      Echo faint = echo.value_or(Echo{});
      faint.curve = seed.curve;
      faint.picks.clear();
      echoes_.push_back({std::move(faint), *seed.candidate});
    }
  }
}

void Peeling::level() {
  const double columns = background_wavelengths * residual_.wavelength_m() / residual_.spacing_m();
  const auto reach = static_cast<int>(std::min<double>(columns, residual_.columns()));
  if (reach < 4) return;
  for (int row = 0; row < residual_.rows(); ++row) {
    residual_.values.row(row) -= smoothed<std::complex<float>>(residual_.values.row(row), reach).transpose();
  }
}

void Peeling::settle() {
  level();
  for (auto& [echo, proposal] : echoes_) {
    if (echo.picks.empty()) continue;
    restore(echo, residual_);
    if (std::optional<Echo> again = follow_again(residual_, echo.curve)) {
      echo = std::move(*again);
      model(echo, residual_);
    }
    subtract(echo, residual_);
  }
}

}  // namespace rootecho::detect
