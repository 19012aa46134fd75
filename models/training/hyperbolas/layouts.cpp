#include "layouts.hpp"

#include <algorithm>

namespace rootecho::training {
namespace {

class Layout {
 public:
  Layout(Random& random, const Site& site, double length_m, double latest_ns)
      : random_(random), wavelength_m_(site.velocity_m_per_ns), length_m_(length_m), latest_ns_(latest_ns) {
    // Often the upper part of the ground is free of targets.
    const double earliest_ns = random.chance(0.5) ? 0 : random.uniform(0, 0.4 * latest_ns);
    const bool roots_only = random.chance(0.3);
    for (const Echo& echo : site.targets) {
      const bool wanted = !roots_only || echo.target.material == Substance::root;
      if (wanted && echo.apex_ns > earliest_ns && echo.apex_ns < latest_ns) echoes_.push_back(&echo);
    }
    skewed_share_ = random.chance(0.7) ? 0 : 0.5;
  }

  void scatter(double per_wavelength) {
    const auto count = std::lround(std::ceil(per_wavelength * length_m_ / wavelength_m_));
    for (int index = 0; index < count && !echoes_.empty(); ++index)
      add(any_at(random_.uniform(-0.05, 1.05) * length_m_));
  }

  /// Like targets at even steps, level or sloping.
  void row(double step_wavelengths, double step_ns, bool bars) {
    if (echoes_.empty()) return;
    const Echo* echo = one_of(random_, echoes_);
    for (int attempt = 0; attempt < 6; ++attempt) {
      const Echo* other = one_of(random_, echoes_);
      if ((!bars || other->target.material == Substance::metal) && other->target.radius_m < 0.025 &&
          other->apex_ns < echo->apex_ns + 1) {
        echo = other;
      }
    }
    const double step_m = step_wavelengths * wavelength_m_, unevenness = random_.uniform(0, 0.15);
    double time_ns = echo->apex_ns;
    double at_m = random_.uniform(-1, 1) * step_m;
    while (at_m < length_m_ + step_m) {
      const Echo* nearest = step_ns == 0 ? echo : nearest_in_time(time_ns);
      add({nearest, at_m + random_.normal(0, unevenness * step_m),
           std::clamp(time_ns - nearest->apex_ns, -0.4, 0.6) + random_.normal(0, unevenness),
           random_.uniform(0.7, 1.2)});
      at_m += step_m;
      time_ns += step_ns;
    }
  }

  void stack() {
    if (echoes_.empty()) return;
    const Placement first = any_at(random_.uniform(0.1, 0.9) * length_m_);
    const Placement second = any_at(first.position_m + random_.normal(0, 0.15 * wavelength_m_));
    if (std::abs(first.apex_ns() - second.apex_ns()) < 2.5) return;
    add(first);
    add(second);
  }

  std::vector<Placement> placed;

 private:
  Placement any_at(double position_m) {
    Placement placement{one_of(random_, echoes_), position_m, random_.uniform(-0.2, 0.3), random_.uniform(0.7, 1.3)};
    if (random_.chance(skewed_share_)) placement.narrowing = random_.uniform(0.6, 1);
    if (random_.chance(skewed_share_)) placement.dip_fade = random_.uniform(-0.9, 0.9);
    placement.gain *= placement.narrowing;
    return placement;
  }

  [[nodiscard]] const Echo* nearest_in_time(double time_ns) const {
    return std::ranges::min(echoes_, {}, [&](const Echo* echo) { return std::abs(echo->apex_ns - time_ns); });
  }

  void add(const Placement& placement) {
    const auto too_near = [&](const Placement& other) {
      const SceneTarget &first = placement.echo->target, &second = other.echo->target;
      const double drop_m =
          (placement.apex_ns() - other.apex_ns()) * wavelength_m_ / 2 + first.radius_m - second.radius_m;
      return std::hypot(placement.position_m - other.position_m, drop_m) <
             first.radius_m + second.radius_m + 0.7 * wavelength_m_;
    };
    if (placement.apex_ns() < latest_ns_ && std::ranges::none_of(placed, too_near)) placed.push_back(placement);
  }

  Random& random_;
  double wavelength_m_, length_m_, latest_ns_, skewed_share_;
  std::vector<const Echo*> echoes_;
};

}  // namespace

std::vector<Placement> random_layout(Random& random, const Site& site, double length_m, double latest_ns) {
  Layout layout(random, site, length_m, latest_ns);
  const double draw = random.uniform();
  if (draw < 0.13) return {};
  if (draw < 0.6) {
    layout.scatter(random.uniform(0.2, 0.6));
  } else if (draw < 0.72) {
    layout.scatter(random.uniform(0.02, 0.2));
  } else if (draw < 0.86) {
    layout.row(log_uniform(random, 1.1, 5), 0, true);
    if (random.chance(0.3)) layout.scatter(0.1);
  } else if (draw < 0.92) {
    layout.row(random.uniform(1.3, 4), random.uniform(0.3, 1.8), false);
  } else {
    for (int pair = 0; pair < 4; ++pair) layout.stack();
  }
  return layout.placed;
}

std::vector<Placement> multiples(Random& random, const Site& site, const std::vector<Placement>& targets) {
  const double strength = random.uniform(0.3, 1.3), wavelength_m = site.velocity_m_per_ns;
  const auto reflectivity = [&](const Placement& target) {
    return std::min(1.0, 0.2 * target.echo->peak / site.usual_peak(target.echo->apex_ns));
  };
  const bool rings = random.chance(0.12);
  std::vector<Placement> found;
  for (const Placement& target : targets) {
    Placement bounce = target;
    bounce.delay_ns += target.apex_ns();
    bounce.gain *= -0.4 * strength * reflectivity(target) / std::sqrt(std::max(1.0, target.apex_ns()));
    found.push_back(bounce);
    for (Placement ring = target; rings && std::abs(ring.gain) > 0.2; found.push_back(ring)) {
      ring.delay_ns += random.uniform(0.9, 1.4);
      ring.gain *= random.uniform(0.3, 0.7);
    }
    for (const Placement& other : targets) {
      const double apart_m =
          std::hypot(other.position_m - target.position_m, (other.apex_ns() - target.apex_ns()) * wavelength_m / 2);
      if (other.position_m <= target.position_m || apart_m > 3.5 * wavelength_m) continue;
      // Down to one, across to the other and up: the apex lies between them, nearer the shallower.
      const double share = target.apex_ns() / (target.apex_ns() + other.apex_ns());
      const double aside_ns = (other.position_m - target.position_m) / wavelength_m;
      const double time_ns = std::hypot((target.apex_ns() + other.apex_ns()) / 2, aside_ns) + apart_m / wavelength_m;
      found.push_back(
          {target.echo, std::lerp(target.position_m, other.position_m, share), time_ns - target.echo->apex_ns,
           (random.chance(0.5) ? 0.35 : -0.35) * strength * reflectivity(other) / std::sqrt(apart_m / wavelength_m)});
    }
  }
  return found;
}

}  // namespace rootecho::training
