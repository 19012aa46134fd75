// The method "symmetry": apexes are where the picture changes downwards but not sideways, and what is mirrored
// about an apex is its hyperbola. With the apex known, two Hough transforms for lines check and fit the curve.
// After "A Novel Method of Hyperbola Recognition in Ground Penetrating Radar (GPR) B-Scan Image for Tree Roots
// Detection".

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>
#include <set>

#include "detect/arms.hpp"
#include "detect/components.hpp"
#include "detect/hough_line.hpp"
#include "detect/method.hpp"
#include "detect/stages.hpp"
#include "radargram/statistics.hpp"

namespace rootecho::detect {
namespace {

/// A gradient counts from this share of the steepest that an echo of that strength has.
constexpr float least_gradient = 0.35F * 2 * std::numbers::pi_v<float> / rows_per_period;
/// Echoes count from this strength; the image's mean is about 1.
constexpr float least_envelope = 0.6F;
constexpr double least_proposal_score = 0.03;
constexpr Aperture tested_aperture{.moveout = 2, .ray_slope = 1.2};
/// In periods: up to the first a hyperbola is close to a parabola, and the second is searched.
constexpr double parabola_moveout = 1;
constexpr double deepest_moveout = 3;
constexpr double axis_leeway_wavelengths = 0.5;
constexpr double least_score = 0.3;

struct GradientMaps {
  Mask vertical;
  Mask horizontal;
};

/// Differences with the four neighbours, binarised and merged in pairs.
GradientMaps gradient_maps(const Eigen::ArrayXXf& values, const Eigen::ArrayXXf& envelope, const Mask& searched) {
  const auto rows = values.rows() - 1, columns = values.cols() - 1;
  const Eigen::ArrayXXf least = least_gradient * envelope;
  const Eigen::ArrayXXf down = (values.bottomRows(rows) - values.topRows(rows)).abs();
  const Eigen::ArrayXXf across = (values.rightCols(columns) - values.leftCols(columns)).abs();
  GradientMaps maps{Mask::Zero(rows + 1, columns + 1), Mask::Zero(rows + 1, columns + 1)};
  maps.vertical.topRows(rows) = down > least.topRows(rows);
  maps.vertical.bottomRows(rows) = maps.vertical.bottomRows(rows) || down > least.bottomRows(rows);
  maps.horizontal.leftCols(columns) = across > least.leftCols(columns);
  maps.horizontal.rightCols(columns) = maps.horizontal.rightCols(columns) || across > least.rightCols(columns);
  const Mask echoes = searched && envelope > least_envelope;
  return {maps.vertical && echoes, maps.horizontal && echoes};
}

/// Labels of the components that reach the mean area, or else `enough`: where a few huge ones raise the mean, a
/// lone hyperbola must still pass.
Eigen::ArrayXXf large_components(const Mask& mask, double enough) {
  std::vector<Component> found = components(mask);
  const double least = std::min(enough, static_cast<double>(mask.count()) / std::max<std::size_t>(1, found.size()));
  std::erase_if(found, [&](const Component& component) { return component.size() < least; });
  return labelled(found, mask);
}

/// An axis of symmetry may run between two columns.
struct Apex {
  double column = 0;
  int row = 0;

  auto operator<=>(const Apex&) const = default;
};

/// From the axis to the first column beside it.
double first_offset(double axis) { return std::floor(axis) + 1 - axis; }

/// A crossing tail tilts an apex and moves its level place aside, so the axis is sought about the zone: it is the one
/// about which the two arms agree best.
double best_axis(const EchoImage& image, double middle, int row) {
  const fit::Hyperbola usual = image.point_echo(0, image.axes.time_ns(row));
  const double reach = std::min<double>(reach_m(image, usual, tested_aperture) / image.spacing_m(), image.columns());
  std::vector<int> rows;
  for (int half_steps = 0; half_steps <= 2 * reach; ++half_steps) {
    const double time_ns = usual.time_ns(half_steps * image.spacing_m() / 2);
    rows.push_back(std::clamp(static_cast<int>(image.axes.row_at(time_ns)), 0, image.rows() - 1));
  }
  const auto agreement = [&](int twice_axis) {
    std::complex<float> left, right;
    for (int half_steps = 2 - twice_axis % 2; half_steps < std::ssize(rows); half_steps += 2) {
      left += image.values(rows[half_steps], std::max(0, (twice_axis - half_steps) / 2));
      right += image.values(rows[half_steps], std::min(image.columns() - 1, (twice_axis + half_steps) / 2));
    }
    return (left * std::conj(right)).real();
  };
  const double leeway = axis_leeway_wavelengths * image.wavelength_m() / image.spacing_m();
  const auto halves = [&](double column) {
    return static_cast<int>(2 * std::clamp(column, 0.0, image.columns() - 1.0));
  };
  return std::ranges::max(std::views::iota(halves(middle - leeway), halves(middle + leeway) + 1), {}, agreement) / 2.0;
}

/// For each peak of the envelope in a zone, the crest nearest to it on the axis.
std::set<Apex> apexes_of(const std::vector<Component>& zones, const EchoImage& image, const Eigen::ArrayXXf& envelope) {
  constexpr int near = rows_per_period / 4;
  std::set<Apex> apexes;
  for (const Component& zone : zones) {
    const double middle = mean(zone | std::views::transform(&Cell::column));
    const auto trace = envelope.col(std::lround(middle));
    const auto [top, bottom] = std::ranges::minmax(zone | std::views::transform(&Cell::row));
    for (int row = std::max(top - near, near); row <= std::min(bottom + near, image.rows() - near - 1); ++row) {
      if (trace[row] <= trace[row - 1] || trace[row] < trace[row + 1]) continue;
      const double axis = best_axis(image, middle, row);
      int crest = 0;
      image.values.col(static_cast<int>(axis)).segment(row - near, 2 * near + 1).real().abs().maxCoeff(&crest);
      apexes.insert({axis, row - near + crest});
    }
  }
  return apexes;
}

/// What is mirrored about one apex, and the two votes on it.
struct Trial {
  Apex apex;
  /// Columns from the apex and rows below it.
  std::vector<PlanePoint> points;
  LineVote parabola;
  LineVote hyperbola;
  std::vector<PlanePoint> on_curve;
  double score = 0;
};

/// The symmetry test and the thinning: the middle of every run of cells which lie in a component, with the apex's
/// sign, on both sides at once. A neighbour's tail crosses on one side only.
std::vector<PlanePoint> mirrored_points(const Eigen::ArrayXXf& lobes, Apex apex, float sign, int reach) {
  const int last_row = std::min<int>(lobes.rows(), apex.row + static_cast<int>(deepest_moveout * rows_per_period));
  const auto holds = [&](int row, double column) {
    return column < 0 || column > lobes.cols() - 1.0 || sign * lobes(row, static_cast<int>(column)) > 0;
  };
  reach = std::min(reach, static_cast<int>(std::max(apex.column, lobes.cols() - 1.0 - apex.column)));
  std::vector<PlanePoint> points;
  for (int step = 0; step < reach; ++step) {
    const double offset = first_offset(apex.column) + step;
    int run = 0;
    for (int row = std::max(0, apex.row - rows_per_period / 2); row <= last_row; ++row) {
      if (row < last_row && holds(row, apex.column - offset) && holds(row, apex.column + offset)) {
        ++run;
        continue;
      }
      if (run >= 2) points.push_back({offset, row - (run + 1) / 2.0 - apex.row});
      run = 0;
    }
  }
  return points;
}

/// Near its apex the curve is a line in (offset squared, time), which must rise from the origin.
bool opens_downward(Trial& trial, double unit_columns) {
  std::vector<PlanePoint> points;
  for (const PlanePoint& point : trial.points) {
    if (point.x <= unit_columns) points.push_back({std::pow(point.x / unit_columns, 2), point.y / rows_per_period});
  }
  trial.parabola = vote_on_lines(points, {{angle_of_slope(-1), angle_of_slope(4)}, {-0.16, 0.16}, 0.08});
  return trial.parabola.best.slope() > 0.3 * parabola_moveout;
}

/// With y the delay after the apex and Z = offset^2 / y, a hyperbola is the line y = (a/b)^2 Z - 2a. Both are scaled
/// here so that a small target in this ground gives y = Z - 2.
void fit_curve(Trial& trial, const EchoImage& image, int reach) {
  const double apex_rows = image.axes.time_ns(trial.apex.row) / image.axes.sample_interval_ns;
  const double rows_per_column = 2 * rows_per_period * image.spacing_m() / image.wavelength_m();
  std::vector<PlanePoint> arms, points;
  for (const PlanePoint& point : trial.points) {
    if (point.y < apex_moveout * rows_per_period) continue;
    arms.push_back(point);
    points.push_back({std::pow(rows_per_column * point.x, 2) / (point.y * apex_rows), point.y / apex_rows});
  }
  // Z is as uncertain as y is small, and a shallow hyperbola has only a few rows of that.
  const double longest_delay =
      image.point_echo(0, image.axes.time_ns(trial.apex.row)).moveout_ns(reach * image.spacing_m()) / image.period_ns;
  const LineSpace space{
      {angle_of_slope(0.4), angle_of_slope(2)}, {-4, -0.7}, 0.12 + 0.15 / std::max(0.3, longest_delay)};
  trial.hyperbola = vote_on_lines(points, space);
  for (std::size_t index = 0; index < points.size(); ++index) {
    const bool new_column = trial.on_curve.empty() || trial.on_curve.back().x != arms[index].x;
    if (new_column && std::abs(trial.hyperbola.best.offset_of(points[index])) < 1.5 * space.tolerance) {
      trial.on_curve.push_back(arms[index]);
    }
  }
  // The inner quarter of the columns is the apex zone.
  trial.score = std::min(1.0, trial.on_curve.size() / (0.75 * reach + 1));
}

Candidate candidate_of(const Trial& trial, const EchoImage& image) {
  Candidate candidate{.apex = image.axes.in_file(trial.apex.column, trial.apex.row), .score = trial.score};
  for (const PlanePoint& point : trial.on_curve) {
    for (const double side : {-1, 1}) {
      const double column = trial.apex.column + side * point.x;
      if (column >= 0 && column < image.columns())
        candidate.curve.push_back(image.axes.in_file(column, trial.apex.row + point.y));
    }
  }
  return candidate;
}

std::vector<Trial> passed_trials(const EchoImage& image, const Eigen::ArrayXXf& lobes, const std::set<Apex>& apexes) {
  std::vector<Trial> passed;
  for (const Apex& apex : apexes) {
    const fit::Hyperbola usual = image.point_echo(0, image.axes.time_ns(apex.row));
    if (usual.apex_ns < image.period_ns / 2) continue;
    const auto reach =
        static_cast<int>(std::min<double>(reach_m(image, usual, tested_aperture) / image.spacing_m(), image.columns()));
    Trial trial{apex,
                mirrored_points(lobes, apex, image.values(apex.row, static_cast<int>(apex.column)).real(), reach)};
    if (!opens_downward(trial, usual.offset_m(parabola_moveout * image.period_ns) / image.spacing_m())) continue;
    fit_curve(trial, image, reach);
    if (trial.score >= least_score) passed.push_back(std::move(trial));
  }
  return passed;
}

/// The network's boxes, widened for the arms; without them, everything.
Mask searched_part(const EchoImage& image, const std::optional<Candidates>& proposals) {
  Mask searched = Mask::Constant(image.rows(), image.columns(), !proposals);
  for (const Candidate& proposal : proposals.value_or(Candidates{})) {
    if (proposal.score < least_proposal_score || !proposal.box) continue;
    const Box& box = *proposal.box;
    const double margin = (box.right - box.left) / 2;
    const auto within = [](double index, int count) { return static_cast<int>(std::clamp<double>(index, 0, count)); };
    const int left = within(image.axes.column_of(box.left - margin), image.columns());
    const int right = within(image.axes.column_of(box.right + margin) + 1, image.columns());
    const int top = within(image.axes.row_of(box.top) - rows_per_period / 2.0, image.rows());
    const int bottom = within(image.axes.row_of(box.bottom) + deepest_moveout * rows_per_period, image.rows());
    if (right > left && bottom > top) searched.block(top, left, bottom - top, right - left) = true;
  }
  return searched;
}

void record_maps(std::vector<Stage>& stages, const EchoImage& image, const Mask& searched, const GradientMaps& maps,
                 const Eigen::ArrayXXf& labels, const Mask& zones) {
  const auto show = [&](const Mask& mask, const char* title, const char* sentence) {
    stages.push_back(stage_over(image, mask.cast<float>(), Shading::strength, title, sentence));
  };
  stages.push_back(stage_over(image, image.values.real() * searched.cast<float>(), Shading::amplitude, "Proposals",
                              "The search keeps to the boxes that the network proposes, or covers everything if the "
                              "network is not loaded."));
  show(maps.vertical, "Vertical gradients", "Upwards or downwards, the picture changes all along a hyperbola.");
  show(maps.horizontal, "Horizontal gradients", "Sideways it changes only on the arms, because the apex is level.");
  stages.push_back(stage_over(image, labels, Shading::labels, "Components",
                              "Cells that touch form a component. Those under the mean area are noise, and go."));
  show(zones, "Apex zones", "The vertical map minus the horizontal one leaves the level places: possible apexes.");
}

void record_trials(std::vector<Stage>& stages, const EchoImage& image, const std::vector<Trial>& trials) {
  Stage tested = stage_over(image, image.values.real(), Shading::amplitude, "Symmetry test",
                            "Only what is mirrored about an apex is kept, which separates crossing hyperbolas. It is "
                            "thinned to one point in each column.");
  for (const Trial& trial : trials) {
    for (const GridPoint& point : candidate_of(trial, image).curve) mark(tested, image, {&point, 1});
  }
  stages.push_back(std::move(tested));
  if (trials.empty()) return;
  const Trial& best = *std::ranges::max_element(trials, {}, [](const Trial& trial) { return trial.on_curve.size(); });
  stages.push_back(accumulator_stage(best.parabola.votes, "First Hough transform",
                                     "Against the square of the offset, the points near an apex lie on a line. Its "
                                     "slope tells whether the curve opens downward.",
                                     "Angle of the line", "Distance of the line"));
  stages.push_back(accumulator_stage(best.hyperbola.votes, "Second Hough transform",
                                     "With y the delay and Z the squared offset over y, a hyperbola is a line too. "
                                     "The peak gives its velocity and radius.",
                                     "Angle of the line", "Distance of the line"));
}

Result<Candidates> find_by_symmetry(Section& section) {
  const auto proposals = network_proposals(section);
  if (!proposals) return failure(proposals);
  const EchoImage& image = section.image();
  const Eigen::ArrayXXf values = image.values.real(), envelope = image.values.abs2().sqrt();
  const Mask searched = searched_part(image, *proposals);
  const GradientMaps maps = gradient_maps(values, envelope, searched);

  const double echo_area = rows_per_period * image.wavelength_m() / image.spacing_m();
  const Eigen::ArrayXXf labels = large_components(maps.vertical, echo_area);
  const Mask zones = labels > 0 && large_components(maps.horizontal, rows_per_period) == 0;
  const std::vector<Trial> trials =
      passed_trials(image, (labels > 0).select(values, 0), apexes_of(components(zones), image, envelope));
  if (section.stages) {
    record_maps(*section.stages, image, searched, maps, labels, zones);
    record_trials(*section.stages, image, trials);
  }
  Candidates candidates;
  for (const Trial& trial : trials) candidates.push_back(candidate_of(trial, image));
  return candidates;
}

const Registered<Detector> detector{{Method::symmetry, find_by_symmetry}};

}  // namespace
}  // namespace rootecho::detect
