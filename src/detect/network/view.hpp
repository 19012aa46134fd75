#pragma once

#include <string>

#include "detect/network/planes.hpp"
#include "detect/section.hpp"

namespace rootecho::detect::network {

/// A section as the networks see it, and the way back to the file.
class View {
 public:
  explicit View(const Section& section);

  [[nodiscard]] const Planes& planes() const { return planes_; }
  [[nodiscard]] const GridScale& scale() const { return scale_; }
  /// From the grid to the section's own columns and rows, and no further than its ends.
  [[nodiscard]] GridPoint in_section(GridPoint on_grid) const;
  [[nodiscard]] GridPoint in_file(GridPoint on_grid) const;
  /// Of the grid or of a network's cells. Values are divided by `full_scale`.
  [[nodiscard]] Stage stage(const Image& image, Shading shading, float full_scale, std::string title,
                            std::string sentence) const;

 private:
  const Radargram& raw_;
  GridScale scale_;
  Planes planes_;
};

}  // namespace rootecho::detect::network
