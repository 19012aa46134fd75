// The `window` method: a 300-25-1 perceptron that slides over the radargram, 15 rows by 20 columns at a time. It is
// the baseline that the randomised Hough transform was published against.

#include "detect/method.hpp"
#include "detect/network/hyperbolas.hpp"
#include "detect/network/view.hpp"

namespace rootecho::detect::network {
namespace {

constexpr float least_score = 0.1F;
/// Windows that are nearer than this many cells see the same hyperbola.
constexpr int peak_reach = 2;

Result<Candidates> window(Section& section) {
  const View view(section);
  const Image input = view.planes()[Plane::agc];
  const auto outputs = run_tiled(section.networks, "window", {{input}}, std::nullopt);
  if (!outputs) return failure(outputs);

  const Image& scores = outputs->front().front();
  const std::vector<Peak> found = peaks(scores, least_score, peak_reach);
  Candidates candidates;
  for (const Peak& peak : found) {
    candidates.push_back(
        {.apex = view.in_file({cell_centre(peak.column), cell_centre(peak.row)}), .score = peak.height});
  }
  if (section.stages) {
    section.stages->push_back(
        view.stage(input, Shading::amplitude, 2, "Gain control",
                   "The line is resampled so that the top of a hyperbola fills a window of 15 by 20 "
                   "points, and faint echoes are made as strong as bright ones."));
    Stage stage = view.stage(scores, Shading::strength, 1, "Window scores",
                             "A small network looks at each window in turn and says whether it holds an apex. Each "
                             "peak of its answers is a candidate.");
    for (const Peak& peak : found)
      stage.marks.push_back({{static_cast<double>(peak.column), static_cast<double>(peak.row)}});
    section.stages->push_back(std::move(stage));
  }
  return candidates;
}

const Registered<Detector> detector{{Method::window, window}};

}  // namespace
}  // namespace rootecho::detect::network
