#include <array>
#include <charconv>

#include "formats/writers.hpp"
#include "radargram/text.hpp"

namespace rootecho::formats {
namespace {

/// No name starts with a minus sign, which a spreadsheet would take for a formula.
std::string header_of(const ChannelInfo& info) {
  std::string header = "trace,position_m";
  for (int row = 0; row < info.samples; ++row) {
    header += info.axes.timed ? text(",t_{:.7g}_ns", info.axes.time_ns(row)) : text(",sample_{}", row);
  }
  return header + '\n';
}

}  // namespace

Result<Bytes> write_csv(const Part& part) {
  const ChannelInfo& info = part.line.info();
  const auto stretch = read_stretch(part.line, part.first, part.count);
  if (!stretch) return failure(stretch);
  std::string rows = part.first == 0 ? header_of(info) : "";
  std::array<char, 32> cell{','};
  for (int column = 0; column < part.count; ++column) {
    const auto position_m = info.axes.position_m(part.first + column);
    rows += text("{},{}", part.first + column, position_m ? text("{:.9g}", *position_m) : "");
    for (const float value : stretch->trace(column)) {
      rows.append(cell.data(), std::to_chars(cell.data() + 1, cell.data() + cell.size(), value).ptr);
    }
    rows += '\n';
  }
  return Bytes(rows.begin(), rows.end());
}

}  // namespace rootecho::formats
