// Recursive filters, run down each trace and then up it so that no echo moves.
#include <array>
#include <cmath>
#include <complex>
#include <numbers>

#include "process/spectrum.hpp"
#include "process/steps/steps.hpp"
#include "radargram/text.hpp"

namespace rootecho::process {
namespace {

/// Amplitude is halved at these multiples of the band's ends, and is above 0.85 between the ends.
constexpr double low_corner = 0.75;
constexpr double high_corner = 1.25;
/// The automatic band, as multiples of the centre frequency.
constexpr double automatic_low = 1.0 / 3;
constexpr double automatic_high = 2;
/// In cycles a sample.
constexpr double lowest_corner = 1e-5;
constexpr double highest_corner = 0.47;
/// The damping, 1 / Q, of the two halves of a fourth-order Butterworth filter.
constexpr std::array butterworth_damping{1.847759065, 0.765366865};

constexpr int traces_for_spectrum = 128;
constexpr double automatic_notch_width = 0.1;

enum class Pass { low, high, band, notch };

/// The frequency of the analogue filter that the bilinear transform maps to this one.
double warped(double cycles_per_sample) { return std::tan(std::numbers::pi * cycles_per_sample); }

/// Two poles, at the roots of s^2 + damping k s + k^2. The state is a level and its slope / pull: unlike the usual pair
/// of past outputs, that keeps its digits in floats when the corner is far below the sampling rate.
struct Section {
  Pass pass;
  float pull;
  float keep;
  float gain;

  Section(Pass kind, double k, double damping, double band_width = 0) : pass(kind) {
    const double scale = 1 / (1 + damping * k + k * k), low_gain = 0.25, high_gain = 1 / (4 * k * k);
    pull = static_cast<float>(4 * k * k * scale);
    keep = static_cast<float>((1 - damping * k + k * k) * scale);
    const std::array gains{low_gain, high_gain, band_width * high_gain, low_gain + high_gain};
    gain = static_cast<float>(pull * gains[static_cast<std::size_t>(kind)]);
  }

  [[nodiscard]] bool blocks_offset() const { return pass == Pass::high || pass == Pass::band; }
};

/// Third-order Butterworth: each pole p of the low-pass prototype gives the roots of s^2 - p width s + low high.
std::vector<Section> band_sections(double low, double high) {
  const double width = high - low, centre = std::sqrt(low * high);
  const std::complex<double> half = std::polar(width / 2, 2 * std::numbers::pi / 3);
  const std::complex<double> spread = std::sqrt(half * half - low * high);
  std::vector sections{Section(Pass::band, centre, width / centre, width)};
  for (const std::complex<double> root : {half + spread, half - spread}) {
    sections.emplace_back(Pass::band, std::abs(root), -2 * root.real() / std::abs(root), width);
  }
  return sections;
}

std::vector<Section> one_sided_sections(Pass pass, double corner) {
  return {Section(pass, corner, butterworth_damping[0]), Section(pass, corner, butterworth_damping[1])};
}

/// Starts as if `level` had always been the input.
template <Pass Kind>
void sweep(const Section& section, Lanes* first, int count, std::ptrdiff_t direction, Lanes level) {
  const float pull = section.pull, keep = section.keep, gain = section.gain;
  Lanes slope = 0;
  for (std::ptrdiff_t index = 0; index < count; ++index) {
    Lanes& row = first[index * direction];
    const Lanes next_slope = keep * slope + row - level;
    const Lanes change = gain * (Kind == Pass::band ? next_slope + slope : next_slope - slope);
    row = Kind == Pass::high || Kind == Pass::band ? change : level + change;
    slope = next_slope;
    level += pull * slope;
  }
}

void sweep_all(const std::vector<Section>& sections, Lanes* first, int count, std::ptrdiff_t direction, Lanes level) {
  constexpr std::array sweeps{sweep<Pass::low>, sweep<Pass::high>, sweep<Pass::band>, sweep<Pass::notch>};
  for (const Section& section : sections) {
    sweeps[static_cast<std::size_t>(section.pass)](section, first, count, direction, level);
    if (section.blocks_offset()) level = 0;
  }
}

Lanes mean_of(std::span<const Lanes> rows) {
  Lanes sum = 0;
  for (const Lanes& row : rows) sum += row;
  return sum / static_cast<float>(rows.size());
}

/// Beyond its ends a trace is taken to stay at the mean of its outermost `margin` rows, so an offset causes no step.
/// The way down runs on for that many rows, which the way up needs.
Filter zero_phase(std::vector<Section> sections, double margin_rows, int samples) {
  const int margin = static_cast<int>(std::clamp<double>(margin_rows, 1, samples));
  return [sections = std::move(sections), margin, samples](Bundle& bundle) {
    std::vector<Lanes>& rows = bundle.rows;
    const Lanes before = mean_of(std::span(rows).first(margin)), after = mean_of(std::span(rows).last(margin));
    rows.resize(samples + margin, after);
    sweep_all(sections, &rows.front(), samples + margin, 1, before);
    sweep_all(sections, &rows.back(), samples + margin, -1, sections.front().blocks_offset() ? Lanes(0) : after);
    rows.resize(samples);
  };
}

double cycles_per_sample(double frequency_mhz, const ChannelInfo& info) {
  return frequency_mhz * info.axes.sample_interval_ns / 1000;
}

std::unexpected<Error> too_high(const StepContext& context, double frequency_mhz) {
  return context.refuse(text("{:g} MHz is too high for a line whose samples hold up to {:.4g} MHz; give less.",
                             frequency_mhz, 500 / context.info().axes.sample_interval_ns));
}

/// The frequency that stands highest above its surroundings.
double interfering_mhz(const Spectrum& spectrum) {
  const int half = std::max<int>(4, static_cast<int>(spectrum.power.size()) / 50);
  std::vector<double> excess = smoothed(spectrum.power, [&](int) { return half; });
  std::ranges::transform(spectrum.power, excess, excess.begin(), std::minus());
  const auto end = excess.begin() + static_cast<std::ptrdiff_t>(2 * highest_corner * (std::ssize(excess) - 1.0));
  return spectrum.step_mhz * static_cast<double>(std::max_element(excess.begin() + 1, end) - excess.begin());
}

}  // namespace

Result<void> add_bandpass(StepContext& context) {
  const ChannelInfo& info = context.info();
  const double centre_mhz = context.traits().frequency_mhz;
  const double low_mhz = context.value(0, automatic_low * centre_mhz);
  const double high_mhz = context.value(1, automatic_high * centre_mhz);
  if (low_mhz >= high_mhz) return context.refuse(text("{:g}-{:g} MHz is empty; give both ends.", low_mhz, high_mhz));
  const double low = std::max(cycles_per_sample(low_corner * low_mhz, info), lowest_corner);
  const double high = std::max(cycles_per_sample(high_corner * high_mhz, info), 2 * lowest_corner);
  if (low > highest_corner) return too_high(context, low_mhz);

  const bool cuts_low = low_mhz > 0, cuts_high = high < highest_corner;
  if (!cuts_low && !cuts_high) return {};
  std::vector<Section> sections = !cuts_low    ? one_sided_sections(Pass::low, warped(high))
                                  : !cuts_high ? one_sided_sections(Pass::high, warped(low))
                                               : band_sections(warped(low), warped(high));
  const double margin_rows = cuts_low ? 0.5 / low : 2 / high;
  return context.add(zero_phase(std::move(sections), margin_rows, info.samples), Linearity::linear);
}

Result<void> add_notch(StepContext& context) {
  const auto sample = sample_traces(*context.line(), context.given(0) ? 1 : traces_for_spectrum);
  if (!sample) return failure(sample);
  const double frequency_mhz = context.value(0, interfering_mhz(power_spectrum(*sample)));
  const double width_mhz = context.value(1, automatic_notch_width * frequency_mhz);
  const double centre = std::max(cycles_per_sample(frequency_mhz, context.info()), lowest_corner);
  if (centre >= 0.5) return too_high(context, frequency_mhz);
  const double damping = std::clamp(width_mhz / frequency_mhz, 1e-3, 2.0);
  return context.add(
      zero_phase({Section(Pass::notch, warped(centre), damping)}, 0.5 / (centre * damping), context.info().samples),
      Linearity::linear);
}

}  // namespace rootecho::process
