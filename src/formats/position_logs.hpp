#pragma once

#include <string_view>
#include <vector>

#include "radargram/recording.hpp"

/// Files that say where traces were recorded. Their fixes come in the file's order, with traces counted from 0.
namespace rootecho::formats {

struct PositionLog {
  std::vector<Fix> fixes;
  /// Entries that were damaged, or written while the receiver had no fix.
  int unusable = 0;
};

/// False also for 0 N 0 E, which receivers write before they have a fix.
[[nodiscard]] bool is_on_earth(const Fix& fix);
/// Empty for a height that no ground has.
[[nodiscard]] std::optional<double> ground_height_m(std::optional<double> height_m);

/// GSSI: "$GSSIS,<trace>,<time>", then that trace's NMEA sentences.
[[nodiscard]] PositionLog parse_dzg(std::string_view content);
/// Sensors & Software: "Trace #<n> at position <p>", then that trace's NMEA sentences.
[[nodiscard]] PositionLog parse_gps(std::string_view content);
/// Sensors & Software: rows that start with the trace and end with a quoted NMEA sentence.
[[nodiscard]] PositionLog parse_gp2(std::string_view content);
/// MALA and ImpulseRadar: trace, date, time, latitude, N or S, longitude, E or W, height.
[[nodiscard]] PositionLog parse_cor(std::string_view content);

}  // namespace rootecho::formats
