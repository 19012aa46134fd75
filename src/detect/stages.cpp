#include "detect/stages.hpp"

#include <algorithm>

#include "detect/findings.hpp"
#include "radargram/text.hpp"

namespace rootecho::detect {
namespace {

/// Amplitudes above this share of the largest are clipped, so that faint echoes show.
constexpr float amplitude_clip = 0.5F;

Stage stage_of(const Eigen::ArrayXXf& values, Shading shading, std::string title, std::string sentence) {
  Eigen::ArrayXXf shown = values;
  if (shading != Shading::labels) {
    const float full = values.abs().maxCoeff() * (shading == Shading::amplitude ? amplitude_clip : 1);
    if (full > 0) shown = (values / full).max(-1).min(1);
  }
  return {.title = std::move(title),
          .sentence = std::move(sentence),
          .columns = static_cast<int>(shown.cols()),
          .rows = static_cast<int>(shown.rows()),
          .values = {shown.data(), shown.data() + shown.size()},
          .shading = shading};
}

}  // namespace

Stage stage_over(const EchoImage& image, const Eigen::ArrayXXf& values, Shading shading, std::string title,
                 std::string sentence) {
  Stage stage = stage_of(values, shading, std::move(title), std::move(sentence));
  const GridPoint start = image.axes.in_file(0, 0), end = image.axes.in_file(image.columns() - 1, image.rows() - 1);
  stage.extent = Box{start.trace, start.sample, end.trace, end.sample};
  return stage;
}

Stage accumulator_stage(const Eigen::ArrayXXf& votes, std::string title, std::string sentence, std::string across,
                        std::string down) {
  Stage stage = stage_of(votes, Shading::strength, std::move(title), std::move(sentence));
  stage.across = std::move(across);
  stage.down = std::move(down);
  return stage;
}

void mark(Stage& stage, const EchoImage& image, std::span<const GridPoint> points) {
  std::vector<GridPoint>& line = stage.marks.emplace_back();
  for (const GridPoint& point : points)
    line.push_back({image.axes.column_of(point.trace), image.axes.row_of(point.sample)});
}

void record_peeling(std::vector<Stage>& stages, const EchoImage& image, Peeling& peeling, Method method) {
  if (method == Method::automatic) {
    stages.push_back(stage_over(image, focus(image, image.velocity_m_per_ns).balanced.transpose(), Shading::strength,
                                "Focusing",
                                "Each point is the mean along the hyperbola that would start there, at the velocity "
                                "that gives the sharpest picture. It counts only if both arms agree."));
  }
  EchoImage modelled = image;
  modelled.values.setZero();
  for (const PeeledEcho& peeled : peeling.echoes()) restore(peeled.echo, modelled);
  Stage echoes = stage_over(
      image, modelled.values.real(), Shading::amplitude, "Echoes",
      text("Echoes are followed and modelled one by one, strongest first: {} here.", peeling.echoes().size()));
  for (const PeeledEcho& peeled : peeling.echoes()) mark(echoes, image, drawn_target(image, peeled.echo.curve).curve);
  stages.push_back(std::move(echoes));
  stages.push_back(stage_over(image, peeling.residual().values.real(), Shading::amplitude, "What is left",
                              "Without the echoes, and made stronger, the clutter remains. An echo that hardly "
                              "stands out from it gets a low confidence."));
}

void record_sightings(std::vector<Stage>& stages, const EchoImage& image, std::span<const Sighting> sightings) {
  Stage fitted = stage_over(image, image.values.real(), Shading::amplitude, "Fit",
                            "Echoes of one shape under one apex are one target, placed at the first of them. The "
                            "opening of the curves gives the velocity, and with it the depths.");
  for (const Sighting& sighting : sightings) {
    if (sighting.target.confidence >= default_threshold(Sought::root)) mark(fitted, image, sighting.target.curve);
  }
  stages.push_back(std::move(fitted));
}

}  // namespace rootecho::detect
