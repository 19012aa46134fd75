#include "report/target_table.hpp"

#include "project/names.hpp"

namespace rootecho::report {
namespace {

constexpr int metre_decimals = 4;

void add_estimate(CsvWriter& csv, const Estimate& estimate) {
  csv.number(estimate.value, metre_decimals).number(estimate.low, metre_decimals).number(estimate.high, metre_decimals);
}

std::string reasons(const Target& target) {
  const std::string &depth = target.depth_m.reason, &radius = target.radius_m.reason;
  if (depth.empty() || depth == radius) return radius;
  return radius.empty() ? depth : depth + " " + radius;
}

}  // namespace

std::vector<std::string> target_columns() {
  return {"file",          "id",
          "position_m",    "depth_m",
          "depth_low_m",   "depth_high_m",
          "radius_m",      "radius_low_m",
          "radius_high_m", "velocity_m_per_ns",
          "apex_time_ns",  "confidence",
          "kind",          "method",
          "trace",         "sample",
          "box_left",      "box_top",
          "box_right",     "box_bottom",
          "channel",       "velocity_source",
          "review",        "note",
          "reason"};
}

void add_target(CsvWriter& csv, const FileFindings& line, const Target& target) {
  csv.words(line.file).number(target.id).number(target.position_m, metre_decimals);
  add_estimate(csv, target.depth_m);
  add_estimate(csv, target.radius_m);
  csv.number(target.velocity_m_per_ns, 4).number(target.apex_time_ns, 3).number(target.confidence, 3);
  csv.words(public_name(target.kind)).words(public_name(target.method));
  for (const double place :
       {target.apex.trace, target.apex.sample, target.box.left, target.box.top, target.box.right, target.box.bottom}) {
    csv.number(place, 1);
  }
  csv.number(line.channel).words(target.velocity_m_per_ns ? public_name(line.findings.velocity_source) : "");
  csv.words(public_name(target.review)).words(target.note).words(reasons(target));
}

std::string target_table(std::span<const FileFindings> lines) {
  CsvWriter csv(target_columns());
  for (const FileFindings& line : lines) {
    for (const Target& target : line.findings.targets) {
      if (target.review != Review::rejected) add_target(csv, line, target);
    }
  }
  return csv.content();
}

}  // namespace rootecho::report
