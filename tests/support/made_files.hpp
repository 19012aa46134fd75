#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <string>
#include <vector>

#include "radargram/files.hpp"

/// Radar files of every format, made byte by byte without the product's own writers.
/// Each has a window of 50 ns and a trace every 0.02 m, unless told otherwise.
namespace rootecho::testing {

/// Contents by path.
using MadeFiles = std::map<std::string, std::string>;

struct Shape {
  int traces = 12;
  int samples = 16;
};

/// The amplitude that every made file holds; it fits 8 bits.
[[nodiscard]] constexpr int made_value(int trace, int sample, int channel = 0) {
  return (7 * trace + 13 * sample + 29 * channel) % 201 - 100;
}

/// Overwrites part of a file.
template <class Number>
void put(std::string& file, std::size_t offset, Number number, std::endian order = std::endian::little) {
  std::memcpy(&file.at(offset), &number, sizeof number);
  if (order == std::endian::big) std::reverse(&file[offset], &file[offset] + sizeof number);
}

struct DztPlan {
  Shape shape;
  int bits = 16;
  /// Channel c has a window of 50 (c + 1) ns and the antenna "antenna <c>".
  int channels = 1;
  bool long_header = false;
  float traces_per_metre = 50;
  std::vector<int> marks;
};

[[nodiscard]] std::string made_dzt(const DztPlan& plan = {});
/// line.rd3 or line.rd7, and line.rad.
[[nodiscard]] MadeFiles made_mala(Shape shape = {}, int bits = 16);
/// line_0.iprb and line_0.iprh.
[[nodiscard]] MadeFiles made_impulse_radar(Shape shape = {}, int bits = 32);
/// line.dt1 and line.hd.
[[nodiscard]] MadeFiles made_dt1(Shape shape = {}, bool floats = false);
[[nodiscard]] std::string made_ids(Shape shape = {});
/// Its interval is rounded to whole picoseconds.
[[nodiscard]] std::string made_segy(Shape shape = {}, std::endian order = std::endian::big, int format_code = 5);

/// An NMEA sentence with its checksum and line end, from what lies between "$" and "*".
[[nodiscard]] std::string nmea(const std::string& fields);
/// A fix that many metres north of 45 N, 3 W.
[[nodiscard]] std::string gga(double north_m, double height_m = 100);

/// Every format and kind of sample above, by a name such as "DZT, 16 bits".
[[nodiscard]] std::map<std::string, MadeFiles> every_made_format(Shape shape = {});

}  // namespace rootecho::testing
