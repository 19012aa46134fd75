// The method "rht", a randomized Hough transform: three points of an edge fix one hyperbola, and the hyperbolas that
// many random triples agree on are the candidates. After Li and others, Remote Sensing 8 (2016) 430.

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <ranges>

#include "detect/arms.hpp"
#include "detect/components.hpp"
#include "detect/method.hpp"
#include "detect/sighting.hpp"
#include "detect/stages.hpp"
#include "radargram/random.hpp"

namespace rootecho::detect {
namespace {

/// Echoes count from this strength; the image's mean is about 1.
constexpr float least_envelope = 0.6F;
/// An edge is where Sobel's vertical gradient reaches this share of the steepest that an echo of that strength has.
constexpr float least_gradient = 0.6F;
/// Sobel's weights sum to 4, and a sine of twelve rows changes by its amplitude over two of them.
constexpr float sobel_gain = 4;

/// A region of N points gets c N^3 / n^3 draws, where a hyperbola has n points at least, up to the most.
constexpr double draws_factor = 60;
constexpr double most_draws = 5000;
constexpr double shortest_hyperbola_wavelengths = 1.2;
constexpr Aperture drawn_aperture{.moveout = 2.5, .ray_slope = 1.2};
/// Velocities outside these multiples of the section's get no vote.
constexpr std::pair plausible_velocity{0.6, 1.8};

/// The accumulator's bins: in wavelengths, in periods and as a logarithm of velocity.
constexpr std::array bin_size{0.3, 0.3, 0.25};
constexpr int fewest_votes = 5;
/// This share of the draws about a peak gives a score of one half.
constexpr double telling_share = 0.02;

struct Bin {
  int votes = 0;
  /// Of position, apex time and velocity.
  Eigen::Array3d sums = Eigen::Array3d::Zero();
};

using Accumulator = std::map<std::array<int, 3>, Bin>;

/// Positive where the picture brightens downwards.
Eigen::ArrayXXf sobel(const Eigen::ArrayXXf& values) {
  Eigen::ArrayXXf gradient = Eigen::ArrayXXf::Zero(values.rows(), values.cols());
  const auto rows = values.rows() - 2, columns = values.cols() - 2;
  if (rows < 1 || columns < 1) return gradient;
  const Eigen::ArrayXXf change = values.bottomRows(rows) - values.topRows(rows);
  gradient.block(1, 1, rows, columns) =
      change.leftCols(columns) + 2 * change.middleCols(1, columns) + change.rightCols(columns);
  return gradient;
}

/// A region's cells where the edge is steepest, from left to right.
Component ridge_of(Component region, const Eigen::ArrayXXf& gradient) {
  std::erase_if(region, [&](const Cell& cell) {
    const auto trace = gradient.col(cell.column);
    return trace[cell.row] < trace[cell.row - 1] || trace[cell.row] <= trace[cell.row + 1];
  });
  std::ranges::stable_sort(region, {}, &Cell::column);
  return region;
}

/// For a small target, time squared is a parabola in position: t^2 = t0^2 + 4 (x - x0)^2 / v^2.
std::optional<fit::Hyperbola> through(const std::array<Cell, 3>& cells, const EchoImage& image) {
  std::array<double, 3> x{}, y{};
  for (int index = 0; index < 3; ++index) {
    x[index] = image.position_m(cells[index].column);
    y[index] = std::pow(image.axes.time_ns(cells[index].row), 2);
  }
  if (x[0] == x[1] || x[1] == x[2] || x[0] == x[2]) return std::nullopt;
  const double slope = (y[1] - y[0]) / (x[1] - x[0]);
  const double bend = ((y[2] - y[1]) / (x[2] - x[1]) - slope) / (x[2] - x[0]);
  if (bend <= 0) return std::nullopt;
  const double apex_m = (x[0] + x[1] - slope / bend) / 2;
  const double apex_squared = y[0] - bend * (x[0] - apex_m) * (x[0] - apex_m);
  // Three points on one arm would put the apex anywhere.
  if (apex_squared <= 0 || apex_m < std::ranges::min(x) || apex_m > std::ranges::max(x)) return std::nullopt;
  return fit::Hyperbola{apex_m, std::sqrt(apex_squared), 0, 2 / std::sqrt(bend)};
}

void vote(Accumulator& accumulator, const fit::Hyperbola& curve, const EchoImage& image) {
  const double ratio = curve.velocity_m_per_ns / image.velocity_m_per_ns;
  if (ratio < plausible_velocity.first || ratio > plausible_velocity.second) return;
  const auto bin_of = [](double value, double size) { return static_cast<int>(std::lround(value / size)); };
  Bin& bin = accumulator[{bin_of((curve.position_m - image.axes.start_m) / image.wavelength_m(), bin_size[0]),
                          bin_of(curve.apex_ns / image.period_ns, bin_size[1]), bin_of(std::log(ratio), bin_size[2])}];
  ++bin.votes;
  bin.sums += Eigen::Array3d(curve.position_m, curve.apex_ns, curve.velocity_m_per_ns);
}

/// Crossing hyperbolas join into long regions, so a triple is drawn within the width of one, and each such width has
/// draws of its own. Gives their number.
double draw(Accumulator& accumulator, const Component& ridge, const EchoImage& image, double fewest_points) {
  const int top = std::ranges::min(ridge, {}, &Cell::row).row;
  const double reach_columns =
      fewest_points + reach_m(image, image.point_echo(0, image.axes.time_ns(top)), drawn_aperture) / image.spacing_m();
  const double widths = std::max(1.0, (ridge.back().column - ridge.front().column) / (2 * reach_columns));
  const double draws = std::min(most_draws, draws_factor * std::pow(ridge.size() / widths / fewest_points, 3));

  Random random(static_cast<std::uint32_t>(ridge.size()));
  const auto index_at = [&](double column) {
    return static_cast<int>(std::ranges::lower_bound(ridge, column, {}, &Cell::column) - ridge.begin());
  };
  for (int drawn = 0; drawn < draws * widths; ++drawn) {
    const Cell first = ridge[random.integer(0, static_cast<int>(ridge.size()) - 1)];
    const int from = index_at(first.column - reach_columns), to = index_at(first.column + reach_columns) - 1;
    if (const auto curve = through({first, ridge[random.integer(from, to)], ridge[random.integer(from, to)]}, image)) {
      vote(accumulator, *curve, image);
    }
  }
  return draws;
}

/// Bins with enough votes, and with more than any bin beside them.
std::vector<Bin> peaks_of(const Accumulator& accumulator) {
  std::vector<Bin> found;
  for (const auto& [key, bin] : accumulator) {
    bool highest = bin.votes >= fewest_votes;
    for (int neighbour = 0; neighbour < 27 && highest; ++neighbour) {
      const auto other =
          accumulator.find({key[0] + neighbour / 9 - 1, key[1] + neighbour / 3 % 3 - 1, key[2] + neighbour % 3 - 1});
      highest = other == accumulator.end() || other->second.votes <= bin.votes;
    }
    if (highest) found.push_back(bin);
  }
  return found;
}

Candidate candidate_of(const Bin& peak, double draws, const EchoImage& image) {
  const Eigen::Array3d mean = peak.sums / peak.votes;
  const Target drawn = drawn_target(image, {mean[0], mean[1], 0, mean[2]});
  return {.apex = drawn.apex, .curve = drawn.curve, .score = peak.votes / (peak.votes + telling_share * draws)};
}

/// Sums an accumulator over its velocities.
void project(const Accumulator& accumulator, const EchoImage& image, Eigen::ArrayXXf& votes) {
  for (const Bin& bin : accumulator | std::views::values) {
    const auto row = static_cast<int>(image.axes.row_at(bin.sums[1] / bin.votes) / focus_row_step);
    const auto column = static_cast<int>(image.column_at(bin.sums[0] / bin.votes));
    if (row >= 0 && row < votes.rows() && column >= 0 && column < votes.cols()) {
      votes(row, column) += static_cast<float>(bin.votes);
    }
  }
}

Result<Candidates> find_by_random_draws(Section& section) {
  const EchoImage& image = section.image();
  const Eigen::ArrayXXf gradient = sobel(image.values.real()), envelope = image.values.abs2().sqrt();
  const Mask edges = envelope > least_envelope && gradient > least_gradient * sobel_gain * envelope;
  const double fewest_points = std::max(5.0, shortest_hyperbola_wavelengths * image.wavelength_m() / image.spacing_m());

  Candidates candidates;
  std::vector<Component> regions;
  Eigen::ArrayXXf votes = Eigen::ArrayXXf::Zero(image.rows() / focus_row_step + 1, image.columns());
  for (Component& region : components(edges)) {
    const Component ridge = ridge_of(region, gradient);
    if (ridge.size() < fewest_points) continue;
    Accumulator accumulator;
    const double draws = draw(accumulator, ridge, image, fewest_points);
    for (const Bin& peak : peaks_of(accumulator)) candidates.push_back(candidate_of(peak, draws, image));
    if (!section.stages) continue;
    project(accumulator, image, votes);
    regions.push_back(std::move(region));
  }

  if (std::vector<Stage>* stages = section.stages) {
    stages->push_back(stage_over(image, edges.cast<float>(), Shading::strength, "Edges",
                                 "Sobel's operator marks where the picture turns from dark to bright."));
    stages->push_back(stage_over(image, labelled(regions, edges), Shading::labels, "Regions",
                                 "Each connected edge that is long enough for a hyperbola is searched by itself."));
    stages->push_back(stage_over(image, votes.sqrt(), Shading::strength, "Accumulator",
                                 "Three random points of a region give one apex and one velocity, which get a vote. "
                                 "The peaks are the candidates."));
  }
  return candidates;
}

const Registered<Detector> detector{{Method::rht, find_by_random_draws}};

}  // namespace
}  // namespace rootecho::detect
