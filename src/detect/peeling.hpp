#pragma once

#include <optional>
#include <vector>

#include "detect/echo.hpp"
#include "detect/focusing.hpp"
#include "detect/method.hpp"

namespace rootecho::detect {

struct PeeledEcho {
  Echo echo;
  /// The best of the candidates that led to it.
  std::optional<Candidate> proposal;
};

/// Takes echoes out of an image one by one, strongest first. What lay under a neighbour's tail then shows, and
/// what was only a crossing of two tails is gone.
class Peeling {
 public:
  explicit Peeling(const EchoImage& image) : residual_(image) {}

  /// Takes every echo that focuses, in several rounds.
  void take_focused();
  /// Takes the echoes that a method proposes. A candidate on an echo that is already taken joins it.
  void take_proposed(const Candidates& candidates);
  /// Follows each echo again with all the others out of the way.
  void settle();

  [[nodiscard]] const std::vector<PeeledEcho>& echoes() const { return echoes_; }
  /// The image without the echoes.
  [[nodiscard]] EchoImage& residual() { return residual_; }

 private:
  /// One round; gives the number of echoes taken.
  int take_peaks(double velocity_m_per_ns);
  /// Removes the background again. The first time, rows of strong apexes left stripes.
  void level();
  void take(Echo echo, std::optional<Candidate> proposal);
  [[nodiscard]] PeeledEcho* taken_near(const fit::Hyperbola& curve, double periods);

  EchoImage residual_;
  std::vector<PeeledEcho> echoes_;
};

/// The hyperbola through a candidate's points.
[[nodiscard]] fit::Hyperbola curve_of(const Candidate& candidate, const EchoImage& image);

/// Whether two apexes are too close along the line to be told apart.
[[nodiscard]] bool under_one_apex(const fit::Hyperbola& one, const fit::Hyperbola& other, const EchoImage& image);

}  // namespace rootecho::detect
