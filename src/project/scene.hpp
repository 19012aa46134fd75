#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "radargram/axes.hpp"
#include "radargram/error.hpp"

/// What the simulator is asked to draw: a section of ground, an antenna and a line. See docs/simulator.md.
namespace rootecho {

/// Soil from `depth_m` down to the next layer.
struct SoilLayer {
  double depth_m = 0.5;
  double permittivity = 9;
  double conductivity_s_per_m = 0.005;
  /// Standard deviation of the depth along the line.
  double roughness_m = 0;
};

struct Soil {
  double permittivity = 6;
  double conductivity_s_per_m = 0.001;
  /// From the top down.
  std::vector<SoilLayer> layers;
  /// The permittivity's standard deviation over its mean, and the size of its patches. Patches of about a
  /// quarter of a wavelength scatter most.
  double variation = 0;
  double patch_size_m = 0.04;
  /// Stones scattered over the section, from half to one and a half times `stone_radius_m`.
  double stones_per_m2 = 0;
  double stone_radius_m = 0.012;
};

/// `plastic` is a plastic wall around water, or around the permittivity given; `air` is an empty pipe or a void.
enum class Substance { root, metal, plastic, air, stone };

/// A cylinder that crosses under the line.
struct SceneTarget {
  Substance material = Substance::root;
  double position_m = 1;
  /// To the top.
  double depth_m = 0.3;
  double radius_m = 0.02;
  /// Empty for the material's usual value.
  std::optional<double> permittivity;
  std::optional<double> conductivity_s_per_m;
  /// Angle between the line and the cylinder. Below 90 the hyperbola is wider and weaker. Fast model only.
  double crossing_deg = 90;
  /// Fades the flank after the apex (up to 1) or before it (down to -1), as a dipping root does. Fast model only.
  double dip_fade = 0;
};

/// The current in the antenna: the second or the first derivative of a Gaussian.
enum class Wavelet { ricker, monocycle };

struct SceneAntenna {
  double frequency_mhz = 900;
  double separation_m = 0.06;
  double height_m = 0;
  Wavelet wavelet = Wavelet::ricker;
};

/// Traces run from position 0 to `length_m`, each at the midpoint of transmitter and receiver.
struct SceneLine {
  double length_m = 2;
  double trace_spacing_m = 0.02;
  double time_window_ns = 14;
  int samples = 256;
};

/// The faults of a real radar and its operator. The defaults are a perfect instrument.
struct Instrument {
  double phase_deg = 0;
  /// The part of each half cycle that carries over into the next.
  double ringing = 0;
  /// Standard deviation, as a fraction of the direct wave's peak. A root's echo is about 0.03.
  double noise = 0;
  /// Gain at the end of the record, rising evenly from 0 dB at its start.
  double gain_db = 0;
  /// Where samples clip, as a fraction of the largest one.
  double clip = 1;
  /// Standard deviation of each trace's timing.
  double jitter_ns = 0;
  /// Standard deviation of each trace's strength, as a fraction.
  double coupling_variation = 0;
  /// Standard deviation of the walking speed, as a fraction. The file still claims even spacing.
  double speed_variation = 0;
};

struct Scene {
  std::string name;
  Soil soil;
  std::vector<SceneTarget> targets;
  SceneAntenna antenna;
  SceneLine line;
  Instrument instrument;
  /// Decides the soil's patches, the stones and the instrument's noise.
  int seed = 1;
};

/// A target as a perfect detector would report it.
struct SceneTruth {
  /// With its material's values written out, and its position on the file's distance axis.
  SceneTarget target;
  /// Two-way time to its top, from time zero.
  double apex_time_ns = 0;
  /// Where the echo of its top lies in the radargram.
  GridPoint apex;
};

[[nodiscard]] int trace_count(const SceneLine& line);

/// The same target with permittivity and conductivity filled in; a metal one has neither.
[[nodiscard]] SceneTarget with_usual_values(SceneTarget target);

/// At the centre frequency.
[[nodiscard]] double period_ns(const SceneAntenna& antenna);
[[nodiscard]] double wavelength_m(const SceneAntenna& antenna, double permittivity);

/// Among the soil and its layers.
[[nodiscard]] double lowest_permittivity(const Soil& soil);
[[nodiscard]] double highest_permittivity(const Soil& soil);

/// The pulse peaks sqrt(2) / f after the record starts.
[[nodiscard]] double time_zero_ns(const SceneAntenna& antenna);

/// Refuses a value out of range, or a scene past the limits, naming the field.
[[nodiscard]] Result<void> check(const Scene& scene);

/// Missing fields keep their defaults. The scene that comes back has passed `check`.
[[nodiscard]] Result<Scene> scene_from_json(std::string_view words);
[[nodiscard]] std::string scene_to_json(const Scene& scene, int indent = -1);

}  // namespace rootecho
