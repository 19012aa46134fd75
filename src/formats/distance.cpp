#include "formats/distance.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <Eigen/Core>

#include "radargram/statistics.hpp"
#include "radargram/text.hpp"

namespace rootecho::formats {
namespace {

/// A trace whose distance along the line is known.
struct Station {
  double trace = 0;
  double along_m = 0;
};

void set_even_spacing(ChannelInfo& info, double spacing_m) {
  info.axes.trace_spacing_m = spacing_m;
  info.axes.positions_m.clear();
  info.distance_source = DistanceSource::typed;
}

/// Linear between two or more stations, and at their mean pace beyond the first and the last.
void set_positions(ChannelInfo& info, std::span<const Station> stations, DistanceSource source) {
  const Station first = stations.front(), last = stations.back();
  const double pace_m = (last.along_m - first.along_m) / (last.trace - first.trace);
  std::vector<double> positions_m(info.traces);
  auto after = stations.begin() + 1;
  for (int trace = 0; trace < info.traces; ++trace) {
    const double within = std::clamp<double>(trace, first.trace, last.trace);
    while (after->trace < within) ++after;
    const Station& before = *(after - 1);
    const double fraction = (within - before.trace) / (after->trace - before.trace);
    positions_m[trace] = std::lerp(before.along_m, after->along_m, fraction) + (trace - within) * pace_m;
  }
  const double start_m = positions_m.front();
  for (double& position_m : positions_m) position_m -= start_m;
  if (!(positions_m.back() > 0)) return;
  info.axes.trace_spacing_m = positions_m.back() / (info.traces - 1);
  info.axes.positions_m = std::move(positions_m);
  info.distance_source = source;
}

std::vector<int> gaps_between(std::span<const int> marks) {
  std::vector<int> gaps;
  for (std::size_t index = 1; index < marks.size(); ++index) gaps.push_back(marks[index] - marks[index - 1]);
  return gaps;
}

/// Operators press the button several times to flag the ends of a line, and sometimes twice by accident.
std::vector<int> regular_marks(std::span<const int> marks) {
  constexpr double shortest_share_of_usual_gap = 0.3;
  const double shortest_gap = shortest_share_of_usual_gap * median(gaps_between(marks));
  const auto crowded = [&](std::size_t index) {
    return (index > 0 && marks[index] - marks[index - 1] < shortest_gap) ||
           (index + 1 < marks.size() && marks[index + 1] - marks[index] < shortest_gap);
  };
  std::size_t first = 0, end = marks.size();
  while (first < end && crowded(first)) ++first;
  while (first < end && crowded(end - 1)) --end;
  std::vector<int> regular;
  for (const int mark : end - first >= 2 ? marks.subspan(first, end - first) : marks) {
    if (regular.empty() || mark - regular.back() >= shortest_gap) regular.push_back(mark);
  }
  return regular;
}

void use_marks(ChannelInfo& info, double mark_spacing_m, std::vector<std::string>& warnings) {
  const std::vector<int> marks = regular_marks(info.marks);
  if (marks.size() < info.marks.size()) {
    warnings.push_back(text("{} of {} marks crowd their neighbours and were not counted for distance.",
                            info.marks.size() - marks.size(), info.marks.size()));
  }
  constexpr double suspect_multiple_of_usual_gap = 1.75;
  const std::vector<int> gaps = gaps_between(marks);
  if (const auto widest = std::ranges::max_element(gaps); *widest > suspect_multiple_of_usual_gap * median(gaps)) {
    const auto index = widest - gaps.begin();
    warnings.push_back(
        text("The marks at traces {} and {} are unusually far apart. If one was missed there, give "
             "the line's length instead.",
             marks[index], marks[index + 1]));
  }
  std::vector<Station> stations;
  stations.reserve(marks.size());
  for (const int mark : marks) stations.push_back({static_cast<double>(mark), stations.size() * mark_spacing_m});
  set_positions(info, stations, DistanceSource::marks);
}

/// A point of the WGS 84 ellipsoid, from the Earth's centre.
Eigen::Vector3d earth_centred_m(const Fix& fix) {
  constexpr double equator_radius_m = 6'378'137, eccentricity_squared = 6.694'379'990'14e-3;
  constexpr double radians_per_degree = std::numbers::pi / 180;
  const double latitude = fix.latitude_deg * radians_per_degree, longitude = fix.longitude_deg * radians_per_degree;
  const double normal_m = equator_radius_m / std::sqrt(1 - eccentricity_squared * std::pow(std::sin(latitude), 2));
  return normal_m * Eigen::Vector3d(std::cos(latitude) * std::cos(longitude), std::cos(latitude) * std::sin(longitude),
                                    (1 - eccentricity_squared) * std::sin(latitude));
}

/// Summing every step would add the receiver's jitter to the length. So the track is cut into chords, and the fixes
/// between the ends of a chord are projected on it. Empty if the receiver never moved by one chord.
std::vector<Station> stations_along_track(std::span<const Fix> fixes) {
  constexpr double shortest_chord_m = 1;
  std::vector<Station> stations{{fixes.front().trace, 0}};
  std::size_t start = 0;
  Eigen::Vector3d start_m = earth_centred_m(fixes.front());
  for (std::size_t end = 1; end < fixes.size(); ++end) {
    const Eigen::Vector3d chord_m = earth_centred_m(fixes[end]) - start_m;
    const bool ends_track = end + 1 == fixes.size() && start > 0;
    if (chord_m.norm() < shortest_chord_m && !ends_track) continue;
    const double covered_m = stations.back().along_m;
    for (const Fix& fix : fixes.subspan(start + 1, end - start)) {
      const double on_chord_m = std::min((earth_centred_m(fix) - start_m).dot(chord_m.normalized()), chord_m.norm());
      stations.push_back({fix.trace, std::max(stations.back().along_m, covered_m + on_chord_m)});
    }
    start = end;
    start_m += chord_m;
  }
  return start > 0 ? stations : std::vector<Station>();
}

void use_fixes(ChannelInfo& info) {
  if (info.fixes.size() < 2) return;
  const std::vector<Station> stations = stations_along_track(info.fixes);
  if (!stations.empty()) set_positions(info, stations, DistanceSource::gps);
}

}  // namespace

void choose_distance(ChannelInfo& info, const Settings& settings, std::vector<std::string>& warnings) {
  if (settings.trace_spacing_m) return set_even_spacing(info, *settings.trace_spacing_m);
  if (info.traces < 2) return;
  if (settings.line_length_m) return set_even_spacing(info, *settings.line_length_m / (info.traces - 1));
  if (settings.mark_spacing_m) {
    if (info.marks.size() >= 2) return use_marks(info, *settings.mark_spacing_m, warnings);
    warnings.emplace_back("The mark spacing was not used, as the line has fewer than two marks.");
  }
  if (!info.axes.trace_spacing_m) use_fixes(info);
}

Result<Recording> with_settings(Recording recording, const Settings& settings) {
  if (const auto checked = check(settings); !checked) return failure(checked);
  std::vector<std::string> warnings;
  for (Channel& channel : recording.channels) {
    ChannelInfo& info = channel.edit_info();
    choose_distance(info, settings, warnings);
    if (settings.frequency_mhz) info.antenna.frequency_mhz = settings.frequency_mhz;
    if (settings.antenna_separation_m) info.antenna.separation_m = settings.antenna_separation_m;
    if (settings.time_window_ns && !info.axes.timed) {
      info.axes.sample_interval_ns = *settings.time_window_ns / info.samples;
      info.axes.timed = true;
    }
  }
  // Channels share their marks, and so their warnings.
  for (std::string& warning : warnings) {
    if (!std::ranges::contains(recording.warnings, warning)) recording.warnings.push_back(std::move(warning));
  }
  return recording;
}

}  // namespace rootecho::formats
