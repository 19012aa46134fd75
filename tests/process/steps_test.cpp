#include <gmock/gmock.h>

#include "process/envelope.hpp"
#include "process/fft.hpp"
#include "radargram/statistics.hpp"
#include "radargram/text.hpp"
#include "scenes.hpp"

namespace rootecho::testing {
namespace {

using std::numbers::pi;

/// What a recipe leaves of a sine wave, away from the ends of the trace.
double gain_at(std::string_view recipe, double frequency_mhz) {
  const Radargram wave =
      line_of(1, 3000, [&](double, double t) { return std::sin(2 * pi * frequency_mhz * t / 1000); });
  return rms(after(wave, recipe).trace(0).subspan(1000, 1000)) * std::numbers::sqrt2;
}

Radargram hyperbola() {
  return line_of(101, 256, [](double x, double t) { return point_echo(x, t, 1, 10); });
}

Radargram under_direct_wave(Radargram line) {
  for (int column = 0; column < line.traces; ++column) {
    for (int row = 0; row < line.samples; ++row) line.at(column, row) += 20 * ricker(row * interval_ns - 4);
  }
  return line;
}

TEST(Fft, MatchesTheDefinitionAndUndoesItself) {
  const std::vector<float> signal = noise(1, 30).values;
  const process::RealFft real(30);
  const auto spectrum = real.forward(signal);
  const auto full = process::ComplexFft(30).forward(std::vector<process::Complex>(signal.begin(), signal.end()));
  for (int bin = 0; bin < real.bins(); ++bin) {
    std::complex<double> sum;
    for (int n = 0; n < 30; ++n) sum += std::polar(1.0, -2 * pi * bin * n / 30) * double{signal[n]};
    EXPECT_LT(std::abs(spectrum[bin] - process::Complex(sum)), 1e-5);
    EXPECT_LT(std::abs(full[bin] - process::Complex(sum)), 1e-5);
  }
  EXPECT_LT(largest_difference(real.inverse(spectrum), signal), 1e-6);
  EXPECT_NEAR(process::ComplexFft(30).inverse(full)[7].real(), signal[7], 1e-6);
}

TEST(Envelope, IsTheBurstsOutline) {
  const auto outline = [](double, double t) { return std::exp(-std::pow((t - 12) / 3, 2)); };
  const Radargram burst =
      line_of(19, 250, [&](double x, double t) { return outline(x, t) * std::cos(5 * t + 40 * x); });
  EXPECT_LT(largest_difference(after(burst, "envelope").values, line_of(19, 250, outline).values), 1e-3);
  EXPECT_NEAR(std::atan2(process::quadrature(burst).at(0, 120), burst.at(0, 120)), std::remainder(60, 2 * pi), 1e-3);
}

TEST(Dewow, RemovesOffsetAndDriftAndKeepsThePulse) {
  const Radargram drift = line_of(3, 200, [](double, double t) { return 1000 + 2 * t; });
  EXPECT_LT(rms(after(drift, "dewow").trace(1).subspan(10, 180)), 1e-3);
  EXPECT_NEAR(mean(after(drift, "dc").trace(2)), 0, 1e-4);
  EXPECT_NEAR(gain_at("dewow", 500), 1, 0.06);
  EXPECT_LT(gain_at("dewow", 20), 0.01);
}

TEST(Bandpass, KeepsItsBandAndMovesNoEcho) {
  EXPECT_NEAR(gain_at("bandpass:200-800", 400), 1, 0.01);
  EXPECT_GT(gain_at("bandpass:200-800", 200), 0.85);
  EXPECT_GT(gain_at("bandpass:200-800", 800), 0.85);
  EXPECT_NEAR(gain_at("bandpass:200-800", 1000), 0.5, 0.01);
  EXPECT_LT(gain_at("bandpass:200-800", 70), 0.01);
  EXPECT_LT(gain_at("bandpass:200-800", 2000), 0.01);
  EXPECT_NEAR(gain_at("bandpass:0-800", 20), 1, 0.01);
  EXPECT_NEAR(gain_at("bandpass:200-9000", 4000), 1, 0.01);

  const Radargram pulse = after(line_of(1, 401, [](double, double t) { return 300 + ricker(t - 20); }), "bandpass");
  EXPECT_EQ(peak_index(pulse.values), 200);
  EXPECT_LT(largest_difference(pulse.values, std::vector(pulse.values.rbegin(), pulse.values.rend())), 5e-3);
}

TEST(Notch, RemovesOneFrequencyAndCanFindIt) {
  EXPECT_LT(gain_at("notch:600:30", 600), 0.01);
  EXPECT_GT(gain_at("notch:600:30", 450), 0.98);
  const Radargram clean = line_of(8, 1000, [](double, double t) { return ricker(t - 50); });
  const Radargram hum =
      line_of(8, 1000, [](double x, double t) { return ricker(t - 50) + std::sin(2 * pi * 0.9 * t + 99 * x); });
  EXPECT_GT(correlation(after(hum, "notch").trace(3).subspan(300, 400), clean.trace(3).subspan(300, 400)), 0.95);
}

TEST(Background, EveryKindRemovesTheDirectWaveAndKeepsAHyperbola) {
  const Radargram echo = hyperbola(), line = under_direct_wave(echo);
  for (const char* recipe : {"background", "background:median", "background:moving:91", "background:svd"}) {
    EXPECT_GT(correlation(after(line, recipe).values, echo.values), 0.93) << recipe;
  }
  EXPECT_LT(largest_difference(after(line, "background:median").values, echo.values), 0.01);
}

TEST(Background, TheMedianSparesAHyperbolaThatFillsAShortLine) {
  const Radargram echo = line_of(21, 256, [](double x, double t) { return point_echo(x, t, 0.2, 12); });
  EXPECT_LT(largest_difference(after(under_direct_wave(echo), "background:median").values, echo.values), 0.05);
  EXPECT_LT(correlation(after(under_direct_wave(echo), "background:median:30").values, echo.values), 0.8);
}

TEST(Background, TheMeanIsExactAfterAnyStep) {
  for (const char* recipe : {"dewow,gain:power,background", "agc,background", "reverse,background,background"}) {
    const Radargram line = after(noise(700, 40), recipe);
    double sum = 0;
    for (int column = 0; column < line.traces; ++column) sum += line.at(column, 17);
    EXPECT_NEAR(sum / line.traces, 0, 1e-5) << recipe;
  }
}

TEST(Background, MovingFollowsChangesAlongTheLineAndSvdFollowsAmplitude) {
  const Radargram fading = line_of(200, 80, [](double x, double t) { return (1 + x) * ricker(t - 4); });
  EXPECT_LT(rms(after(fading, "background:moving:21").trace(50)), 1e-5);
  EXPECT_LT(rms(after(fading, "background:svd").values), 1e-5);
  const Radargram two = line_of(40, 150, [](double x, double t) { return ricker(t - 4) + x * ricker(t - 10); });
  EXPECT_GT(rms(after(two, "background:svd:1").values), 0.01);
  EXPECT_LT(rms(after(two, "background:svd:2").values), 1e-4);
}

TEST(FkFilter, RemovesOnlyTheDipsInItsRange) {
  const auto dipping = [](double ns_per_m) {
    return line_of(128, 256, [=](double x, double t) { return ricker(t - 12 - ns_per_m * (x - 1.28)); });
  };
  const auto kept = [&](double ns_per_m) {
    return rms(after(dipping(ns_per_m), "fk:4:10").trace(64)) / rms(dipping(ns_per_m).trace(64));
  };
  EXPECT_LT(kept(7), 0.05);
  EXPECT_NEAR(kept(-7), 1, 0.05);
  EXPECT_NEAR(kept(0), 1, 0.05);
}

TEST(Despike, RemovesSpikesAndNothingElse) {
  const Radargram clean = under_direct_wave(hyperbola());
  Radargram spiky = clean;
  spiky.at(0, 200) += 9;
  spiky.at(50, 100) -= 30;
  spiky.at(70, 30) += 500;
  EXPECT_LT(largest_difference(after(spiky, "despike").values, clean.values), 0.01);
}

TEST(Deconvolution, ShortensAPulseInPlace) {
  const Radargram ringing =
      line_of(4, 400, [](double, double t) { return std::exp(-std::abs(t - 20) / 2) * std::cos(pi * (t - 20)); });
  const auto width = [](const Radargram& line) {
    const std::vector<float> outline = process::envelope(line.trace(0));
    return std::ranges::count_if(outline, [&](float value) { return value > outline[200] / 3; });
  };
  const Radargram sharp = after(ringing, "deconvolve");
  EXPECT_EQ(peak_index(sharp.trace(0)), 200);
  EXPECT_LT(width(sharp), 0.6 * width(ringing));
}

TEST(Gain, FollowsItsFormula) {
  const Radargram ones = line_of(2, 101, [](double, double) { return 1; });
  EXPECT_NEAR(after(ones, "gain:power:2").at(1, 100), 100, 1e-3);
  EXPECT_NEAR(after(ones, "gain:exponential:2").at(1, 100), 10, 1e-4);
  EXPECT_NEAR(after(ones, "timezero:4,gain:power").at(0, 60), 6, 1e-4);
}

TEST(Gain, FittedDecayAndAgcLevelAFadingTrace) {
  const auto fading = [](double ns_per_neper) {
    return line_of(5, 600,
                   [=](double x, double t) { return 1e4 * std::exp(-t / ns_per_neper) * std::sin(pi * t + 50 * x); });
  };
  const Radargram fitted = after(fading(15), "gain:1"), levelled = after(fading(3), "agc:4");
  EXPECT_NEAR(rms(fitted.trace(2).subspan(400, 100)) / rms(fitted.trace(2).subspan(100, 100)), 1, 0.05);
  // The last rows are 10^8 times fainter than the first.
  EXPECT_NEAR(rms(levelled.trace(2).subspan(450, 100)), rms(levelled.trace(2).subspan(50, 100)), 1e-3);
  EXPECT_NEAR(rms(after(noise(4, 600), "agc").values), 1, 0.03);
}

TEST(TimeZero, CutsAtTheDirectWaveAndRemembersTheFilesRows) {
  const Radargram line = after(under_direct_wave(hyperbola()), "timezero");
  EXPECT_EQ(line.samples, 216);
  EXPECT_EQ(line.axes.in_file(0, 0).sample, 40);
  EXPECT_NEAR(line.axes.start_ns, 0, 0.01);
  EXPECT_NEAR(after(hyperbola(), "crop:2-20,timezero:1").axes.start_ns, 1, 1e-9);
}

TEST(TimeZero, PerTraceUndoesJitter) {
  const auto trace = [](double t) { return 10 * ricker(t - 5) + ricker(t - 12); };
  const Radargram line =
      after(line_of(37, 200, [&](double x, double t) { return trace(t - 0.7 * std::sin(170 * x)); }), "timezero:trace");
  for (int column = 0; column < line.traces; ++column) {
    EXPECT_LT(largest_difference(line.trace(column), line.trace(0)), 0.05) << column;
  }
  EXPECT_NEAR(line.axes.time_ns(30 + peak_index(line.trace(9).subspan(30))), 7, 0.15);
}

TEST(Geometry, ColumnsKeepTheirPlaceInTheFile) {
  const Radargram numbered = line_of(21, 9, [](double x, double) { return x / spacing_m; });
  for (const char* recipe : {"reverse", "stack:3", "crop:traces:4-12", "resample:0.015",
                             "crop:traces:2-19,stack:2,reverse,resample:0.05,reverse"}) {
    const Radargram line = after(numbered, recipe);
    for (int column = 0; column < line.traces; ++column) {
      EXPECT_NEAR(line.at(column, 5), line.axes.in_file(column, 0).trace, 1e-4) << recipe;
    }
  }
  EXPECT_EQ(after(numbered, "reverse,reverse").values, numbered.values);
  EXPECT_EQ(after(numbered, "stack:3").axes.position_m(1), 4 * spacing_m);
  EXPECT_EQ(after(numbered, "stack:4").traces, 6);
  EXPECT_EQ(after(numbered, "crop:0.2-0.5").samples, 4);
}

TEST(Geometry, ResamplingEvensOutDistances) {
  Radargram line = line_of(21, 4, [](double x, double) { return 2.5 * x * x; });
  for (int column = 0; column < line.traces; ++column) line.axes.positions_m.push_back(line.at(column, 0));
  const Radargram even = after(line, "resample");
  ASSERT_EQ(even.traces, 21);
  for (int column = 0; column < even.traces; ++column) EXPECT_NEAR(even.at(column, 1), column * spacing_m, 1e-6);
}

TEST(Geometry, TopographyLevelsALayerUnderASlope) {
  // The ground rises 0.2 m over 1 m, so a level layer lies 4 ns deeper at the far end.
  const Radargram line =
      after(line_of(51, 150, [](double x, double t) { return ricker(t - 5 - 4 * x); }), "topography:0.1:0.2");
  for (int column = 0; column < line.traces; ++column) EXPECT_EQ(peak_index(line.trace(column)), 90) << column;
}

TEST(Migration, CollapsesAHyperbolaToItsApexOnlyAtTheRightVelocity) {
  for (const char* method : {"stolt", "kirchhoff"}) {
    for (const char* start : {"", "crop:3-25,"}) {
      const auto focus = [&](double velocity) {
        return after(hyperbola(), text("{}{}:{},envelope", start, method, velocity));
      };
      const Radargram right = focus(0.1);
      const int peak = peak_index(right.values);
      EXPECT_EQ(peak / right.samples, 50) << method;
      EXPECT_NEAR(right.axes.time_ns(peak % right.samples), 10, 0.15) << method;
      EXPECT_GT(right.values[peak], 1.5 * std::ranges::max(focus(0.07).values)) << method;
      EXPECT_GT(right.values[peak], 1.5 * std::ranges::max(focus(0.14).values)) << method;
    }
  }
}

TEST(Migration, LeavesAFlatLayerAlone) {
  const Radargram layer = line_of(161, 256, [](double, double t) { return ricker(t - 6); });
  for (const char* method : {"stolt", "kirchhoff"}) {
    EXPECT_LT(largest_difference(after(layer, method).trace(80), layer.trace(80)), 0.08) << method;
  }
}

}  // namespace
}  // namespace rootecho::testing
