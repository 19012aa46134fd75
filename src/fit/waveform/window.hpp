#pragma once

#include <span>
#include <vector>

#include "fit/waveform/body.hpp"
#include "fit/waveform/echoes.hpp"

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

  /// The slow part of the model: it depends on all but amplitude, phase and growth.
  [[nodiscard]] simulate::Spectra response(const Body& body) const;
  /// For an amplitude of 1.
  [[nodiscard]] Eigen::ArrayXXf traces(const simulate::Spectra& spectra, const Body& body) const;
  /// The response's derivative by time.
  [[nodiscard]] simulate::Spectra rate_of(const simulate::Spectra& spectra) const;
  /// Of each row, after the body's apex.
  [[nodiscard]] Eigen::ArrayXf periods_after_apex(const Body& body) const;

 private:
  const Echoes* echoes_;
  simulate::Band band_;
  std::optional<simulate::BandTransform> transform_;
  simulate::Spectra pulse_;
};

}  // namespace rootecho::fit
