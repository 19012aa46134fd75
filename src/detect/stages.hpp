#pragma once

#include <span>
#include <string>
#include <vector>

#include "detect/peeling.hpp"
#include "detect/sighting.hpp"

/// Pictures of the search, for those who want to watch it.
namespace rootecho::detect {

/// A stage that covers an echo image, though its values (rows by columns) may be coarser.
/// They are scaled to suit the shading.
[[nodiscard]] Stage stage_over(const EchoImage& image, const Eigen::ArrayXXf& values, Shading shading,
                               std::string title, std::string sentence);

/// A stage that shows the votes of a Hough transform.
[[nodiscard]] Stage accumulator_stage(const Eigen::ArrayXXf& votes, std::string title, std::string sentence,
                                      std::string across, std::string down);

/// Draws points of the file's grid on a stage that has the image's own.
void mark(Stage& stage, const EchoImage& image, std::span<const GridPoint> points);

void record_peeling(std::vector<Stage>& stages, const EchoImage& image, Peeling& peeling, Method method);
void record_sightings(std::vector<Stage>& stages, const EchoImage& image, std::span<const Sighting> sightings);

}  // namespace rootecho::detect
