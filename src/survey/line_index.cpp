#include "survey/line_index.hpp"

#include <algorithm>

#include "radargram/statistics.hpp"

namespace rootecho::survey {
namespace {

constexpr double piece_m = 0.5;
/// A line nearer than this repeats the same pass.
constexpr double least_spacing_m = 0.02;
constexpr double lone_half_width_m = 0.15;
constexpr double widest_half_width_m = 0.5;

}  // namespace

LineIndex::LineIndex(std::span<const MapLine> lines) : pieces_(piece_m) {
  for (int index = 0; index < std::ssize(lines); ++index) {
    ways_.emplace_back(lines[index].points);
    if (lines[index].left_out) continue;
    const std::vector<PlanPoint> points = subdivided(lines[index].points, piece_m);
    for (std::size_t step = 1; step < points.size(); ++step) {
      pieces_.add(between(points[step - 1], points[step], 0.5), {index, points[step - 1], points[step]});
    }
  }
  for (const Polyline& way : ways_) spacings_m_.push_back(measure_spacing_m(way));
}

std::vector<LineIndex::Crossing> LineIndex::crossings(PlanPoint start, PlanPoint end) const {
  Bounds box;
  box.add(start, piece_m / 2);
  box.add(end, piece_m / 2);
  std::vector<Crossing> found;
  pieces_.for_each_in(box, [&](const Piece& piece) {
    if (const auto share = crossing_share(start, end, piece.start, piece.end)) {
      found.push_back({piece.map_line, *share * distance(start, end),
                       std::abs(cross(unit(end - start), unit(piece.end - piece.start)))});
    }
  });
  std::ranges::stable_sort(found, {}, &Crossing::away_m);
  // A crossing at the joint of two pieces is found in both.
  const auto repeats = std::ranges::unique(found, [](const Crossing& a, const Crossing& b) {
    return a.map_line == b.map_line && b.away_m - a.away_m < least_spacing_m;
  });
  found.erase(repeats.begin(), repeats.end());
  return found;
}

std::optional<double> LineIndex::measure_spacing_m(const Polyline& way) const {
  constexpr int stations = 7;
  constexpr double least_sine = 0.7;
  std::vector<double> gaps_m;
  for (int station = 0; station < stations; ++station) {
    const double along_m = way.length_m() * (station + 0.5) / stations;
    const PlanPoint start = way.at(along_m), sideways = left_of(way.heading_at(along_m)) * widest_spacing_m;
    double nearest_m = HUGE_VAL;
    for (const PlanPoint end : {start + sideways, start - sideways}) {
      for (const Crossing& crossing : crossings(start, end)) {
        if (crossing.away_m > least_spacing_m && crossing.sine > least_sine) {
          nearest_m = std::min(nearest_m, crossing.away_m);
        }
      }
    }
    if (std::isfinite(nearest_m)) gaps_m.push_back(nearest_m);
  }
  return gaps_m.empty() ? std::nullopt : std::optional(median(gaps_m));
}

double LineIndex::half_width_m(int map_line) const {
  const std::optional<double> half_m = spacing_m(map_line).transform([](double gap_m) { return gap_m / 2; });
  // A little slack, so that strips which just meet leave no seam.
  constexpr double slack = 1.02;
  return half_m && *half_m <= widest_half_width_m * slack ? *half_m * slack : lone_half_width_m;
}

bool LineIndex::surveyed(PlanPoint point) const {
  bool covered = false;
  pieces_.for_each_near(point, widest_half_width_m + piece_m, [&](const Piece& piece) {
    const PlanPoint nearest = between(piece.start, piece.end, nearest_share(piece.start, piece.end, point));
    covered = covered || distance(point, nearest) <= half_width_m(piece.map_line);
  });
  return covered;
}

}  // namespace rootecho::survey
