#include "formats/fixes.hpp"

#include <algorithm>
#include <cmath>

#include "formats/limits.hpp"
#include "formats/sidecars.hpp"
#include "radargram/text.hpp"

namespace rootecho::formats {
namespace {

/// During a pause the receiver logs on under one trace number. The first of those fixes belongs to that trace,
/// and the last to the trace with which the survey resumed.
std::vector<Fix> one_a_trace(std::vector<Fix> logged) {
  std::ranges::stable_sort(logged, {}, &Fix::trace);
  std::vector<Fix> fixes;
  for (auto first = logged.begin(); first != logged.end();) {
    const auto next = std::ranges::upper_bound(first, logged.end(), first->trace, {}, &Fix::trace);
    fixes.push_back(*first);
    if (next - first > 1 && next != logged.end() && next->trace > first->trace + 1) {
      fixes.emplace_back(*(next - 1)).trace += 1;
    }
    first = next;
  }
  return fixes;
}

Fix between(const Fix& before, const Fix& after, double trace) {
  const double fraction = (trace - before.trace) / (after.trace - before.trace);
  const double eastward_deg = std::remainder(after.longitude_deg - before.longitude_deg, 360);
  Fix fix{trace, std::lerp(before.latitude_deg, after.latitude_deg, fraction),
          std::remainder(before.longitude_deg + fraction * eastward_deg, 360)};
  if (before.height_m && after.height_m) fix.height_m = std::lerp(*before.height_m, *after.height_m, fraction);
  return fix;
}

void end_at(std::vector<Fix>& fixes, double last_trace) {
  auto beyond = std::ranges::upper_bound(fixes, last_trace, {}, &Fix::trace);
  if (beyond != fixes.begin() && beyond != fixes.end() && (beyond - 1)->trace < last_trace) {
    *beyond = between(*(beyond - 1), *beyond, last_trace);
    ++beyond;
  }
  fixes.erase(beyond, fixes.end());
}

/// Linear between the fixes that have a height, and level beyond them.
std::vector<float> elevations_of(std::vector<Fix> fixes, int traces) {
  std::erase_if(fixes, [](const Fix& fix) { return !fix.height_m; });
  if (fixes.size() < 2) return {};
  std::vector<float> elevations_m(traces);
  auto after = fixes.begin() + 1;
  for (int trace = 0; trace < traces; ++trace) {
    const double within = std::clamp<double>(trace, fixes.front().trace, fixes.back().trace);
    while (after->trace < within) ++after;
    elevations_m[trace] = *between(*(after - 1), *after, within).height_m;
  }
  return elevations_m;
}

}  // namespace

void set_fixes(Recording& recording, std::vector<Fix> fixes) {
  const int traces = recording.channels.front().info().traces;
  fixes = one_a_trace(std::move(fixes));
  end_at(fixes, traces - 1);
  const std::vector<float> elevations_m = elevations_of(fixes, traces);
  for (Channel& channel : recording.channels) {
    ChannelInfo& info = channel.edit_info();
    info.fixes = fixes;
    if (info.elevations_m.empty()) info.elevations_m = elevations_m;
  }
}

void read_fixes(Recording& recording, const FileReader& files, const FileRef* sidecar,
                PositionLog (*parse)(std::string_view)) {
  if (!sidecar) return;
  const auto warn = [&](std::string_view problem) { recording.warnings.push_back(sidecar_warning(*sidecar, problem)); };
  const auto content = read_text(files, *sidecar, limits::position_file_bytes);
  if (!content) return warn(content.error().cause + " Its positions were not used.");
  PositionLog log = parse(*content);
  if (log.fixes.empty()) return warn("it holds no usable satellite fix, so it gives no positions.");
  const std::size_t usable = log.fixes.size();
  set_fixes(recording, std::move(log.fixes));
  if (recording.channels.front().info().fixes.empty()) {
    return warn("all its fixes lie beyond the last trace, so it gives no positions.");
  }
  if (log.unusable > 0) {
    warn(
        text("{} of its entries are damaged or have no satellite fix; {} good fixes were used.", log.unusable, usable));
  }
}

}  // namespace rootecho::formats
