#pragma once

#include <deque>
#include <span>
#include <vector>

#include "fit/waveform/body.hpp"
#include "fit/waveform/echoes.hpp"
#include "simulate/fast_echo.hpp"

namespace rootecho::fit {

/// The part of a line in which a body is modelled. Its arrays have a column for each of `columns`.
class Window {
 public:
  /// Holds the echoes of any of `bodies`, out to where their arms lag the apex by `moveout_periods`.
  Window(const Echoes& echoes, std::span<const Body> bodies, double moveout_periods, int most_columns);

  std::vector<int> columns;
  int first_row = 0;
  int rows = 0;
  /// 1 along the echoes, and 0 where there can only be clutter.
  Eigen::ArrayXXf weights;

  [[nodiscard]] const Echoes& echoes() const { return *echoes_; }
  [[nodiscard]] Eigen::ArrayXXf cut_from(const Eigen::ArrayXXf& line) const;
  void add_to(Eigen::ArrayXXf& line, const Eigen::ArrayXXf& values) const;

  /// The slow part of the model: it depends on the body's place, size and material.
  [[nodiscard]] simulate::Spectra response(const Body& body) const;
  /// The same much faster, from the waves about a body nearby.
  [[nodiscard]] simulate::Spectra response(const Body& body, const simulate::Illumination& waves) const;
  /// The waves about a body whose place and velocity are this one's within the fraction `leeway`. They are kept.
  [[nodiscard]] const simulate::Illumination& waves_near(const Body& body, double leeway);

  /// For an amplitude of 1.
  [[nodiscard]] Eigen::ArrayXXf traces(const simulate::Spectra& spectra, const Body& body) const;
  /// The response's derivative by time.
  [[nodiscard]] simulate::Spectra rate_of(const simulate::Spectra& spectra) const;
  /// And by its tilt.
  [[nodiscard]] simulate::Spectra tilting_of(const simulate::Spectra& spectra) const;
  /// Of each column's ray to the body.
  [[nodiscard]] Eigen::ArrayXf sines_squared(const Body& body) const;
  /// Of each row, after the body's apex.
  [[nodiscard]] Eigen::ArrayXf periods_after_apex(const Body& body) const;

 private:
  [[nodiscard]] std::vector<double> offsets_m(const Body& body) const;

  const Echoes* echoes_;
  simulate::Band band_;
  std::optional<simulate::BandTransform> transform_;
  simulate::Spectra pulse_;
  /// Over the centre frequency.
  Eigen::ArrayXcf log_frequencies_;
  std::deque<std::pair<Body, simulate::Illumination>> lit_;
};

}  // namespace rootecho::fit
