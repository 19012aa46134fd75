#include "detect/network/view.hpp"

#include <algorithm>

namespace rootecho::detect::network {

View::View(const Section& section)
    : raw_(section.raw), scale_(grid_scale(raw_, section.picture)), planes_(resampled(as_image(raw_), scale_)) {}

GridPoint View::in_section(GridPoint on_grid) const {
  const GridPoint point = scale_.to_radargram(on_grid);
  return {std::clamp(point.trace, 0.0, raw_.traces - 1.0), std::clamp(point.sample, 0.0, raw_.samples - 1.0)};
}

GridPoint View::in_file(GridPoint on_grid) const {
  const GridPoint point = in_section(on_grid);
  return raw_.axes.in_file(point.trace, point.sample);
}

Stage View::stage(const Image& image, Shading shading, float full_scale, std::string title,
                  std::string sentence) const {
  const Image shown = shading == Shading::labels ? image : Image((image / full_scale).max(-1).min(1));
  const GridPoint start = raw_.axes.in_file(0, 0), end = raw_.axes.in_file(raw_.traces - 1, raw_.samples - 1);
  return {.title = std::move(title),
          .sentence = std::move(sentence),
          .columns = static_cast<int>(shown.cols()),
          .rows = static_cast<int>(shown.rows()),
          .values = {shown.data(), shown.data() + shown.size()},
          .shading = shading,
          .extent = Box{start.trace, start.sample, end.trace, end.sample}};
}

}  // namespace rootecho::detect::network
