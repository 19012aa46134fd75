#pragma once

#include <cmath>
#include <ostream>
#include <vector>

#include "detect/network/grid.hpp"
#include "radargram/random.hpp"
#include "radargram/target.hpp"

namespace rootecho::training {

using detect::network::GridScale;
using detect::network::Image;

/// What a label knows.
enum class Role {
  /// Simulated: everything.
  exact,
  /// A tight box and the kind; the apex is a guess from the box.
  boxed,
  /// A loose box with at least one apex in it.
  somewhere,
  /// Nothing: a target too faint to ask for, or ground that nobody labelled.
  ignored
};

/// In columns and rows of the example.
struct Label {
  Role role = Role::exact;
  GridPoint apex;
  Box box;
  bool metal = false;
  double curvature = 0;
  double slope = 0;
};

/// A radargram on the networks' grid, as recorded.
struct Example {
  Image image;
  bool picture = false;
  std::vector<Label> labels;
  /// Empty where the masks are not known.
  Image mask;
};

/// Appends the example's planes and labels in the form that examples.py reads.
void write(std::ostream& file, const Example& example);

[[nodiscard]] inline double log_uniform(Random& random, double low, double high) {
  return std::exp(random.uniform(std::log(low), std::log(high)));
}

template <class Item>
[[nodiscard]] const Item& one_of(Random& random, const std::vector<Item>& items) {
  return items[random.integer(0, static_cast<int>(items.size()) - 1)];
}

/// A smooth random curve of deviation 1, whose features are `feature_size` points long.
[[nodiscard]] Eigen::ArrayXf wander(Random& random, Eigen::Index count, double feature_size);

[[nodiscard]] Image white_noise(Random& random, Eigen::Index rows, Eigen::Index columns);

/// Adds `trace`, moved down by `rows` and scaled, to a column. What falls outside is lost.
void add_shifted(Image& image, Eigen::Index column, const Eigen::Ref<const Eigen::ArrayXf>& trace, double rows,
                 double gain);

}  // namespace rootecho::training
