#include "cassava/stack.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <utility>

#include "cassava/plants.hpp"
#include "cassava/scan_files.hpp"
#include "formats/pixels.hpp"
#include "radargram/text.hpp"

namespace rootecho::cassava {
namespace {

constexpr int most_columns = 4096, fewest_rows = 7, most_rows = 64;
constexpr std::size_t fewest_slices = 8, most_slices = 256;
constexpr std::uint64_t largest_file_bytes = 2 << 20;
constexpr std::size_t most_pixels = 16 << 20;

struct Picture {
  /// Columns, then rows.
  std::pair<int, int> size;
  Bytes greys;
};

Result<Picture> read_picture(const FileReader& reader, const FileRef& file) {
  const auto bytes = reader.read_all(file, largest_file_bytes);
  if (!bytes) return failure(bytes);
  const auto decoded = formats::decode_picture(*bytes, most_columns * most_rows);
  if (!decoded) return failure(decoded);
  const int columns = decoded->width, rows = decoded->height;
  if (columns < plant_window_columns || columns > most_columns || rows < fewest_rows || rows > most_rows) {
    return failure(ErrorKind::unsupported,
                   text("it is {} x {} pixels, and a slice is {} to {} along by {} to {} across.", columns, rows,
                        plant_window_columns, most_columns, fewest_rows, most_rows));
  }
  const Stack::Slice by_channel(decoded->values.data(), decoded->components, columns * rows);
  const auto differs = [&](int channel) { return (by_channel.row(channel) != by_channel.row(0)).any(); };
  if (decoded->components >= 3 && (differs(1) || differs(2)))
    return failure(ErrorKind::unsupported, "it is in colour; export the slices in grey.");
  return Picture{{columns, rows}, Bytes(by_channel.row(0).begin(), by_channel.row(0).end())};
}

/// Such as "3, 7-9".
std::string listed(const std::vector<int>& numbers) {
  std::string list;
  for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    list += text("{}{}{}", first ? ", " : "", numbers[first], last > first ? text("-{}", numbers[last]) : "");
  }
  return list;
}

/// The readable slices of one side.
struct Slices {
  std::map<int, Picture> by_number;
  /// Each a file's name and why it was left out.
  std::vector<std::string> left_out;
};

void keep_usual_size(Slices& slices) {
  std::map<std::pair<int, int>, int> counts;
  for (const auto& [number, picture] : slices.by_number) ++counts[picture.size];
  if (counts.size() < 2) return;
  const auto usual = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
  std::erase_if(slices.by_number, [&](const auto& entry) {
    if (entry.second.size == usual) return false;
    slices.left_out.push_back(
        text("slice {}: it is not {} x {} pixels like the others.", entry.first, usual.first, usual.second));
    return true;
  });
}

Result<Slices> read_slices(const FileReader& reader, const CassavaScan& scan, Side side) {
  Slices slices;
  std::size_t pixels = 0, files = 0;
  for (const FileRef& file : scan.files) {
    const std::optional<SliceName> name = parse_slice_name(file.path);
    if (!name || name->side != side) continue;
    if (++files > most_slices || pixels > most_pixels) {
      return failure(ErrorKind::too_large,
                     text("it has more than {} slices or {} million pixels; leave out deep slices.", most_slices,
                          most_pixels >> 20));
    }
    auto picture = read_picture(reader, file);
    if (!picture) {
      slices.left_out.push_back(text("{}: {}", file_name(file.path), picture.error().cause));
      continue;
    }
    pixels += picture->greys.size();
    if (!slices.by_number.emplace(name->number, std::move(*picture)).second)
      slices.left_out.push_back(text("{}: another file has its number.", file_name(file.path)));
  }
  keep_usual_size(slices);
  return slices;
}

Stack stacked(const std::map<int, Picture>& by_number) {
  const auto [columns, rows] = by_number.begin()->second.size;
  Stack stack{columns, rows, {by_number.begin()->first, by_number.rbegin()->first}};
  for (int number = stack.slices.first; number <= stack.slices.last; ++number) {
    const auto below = by_number.lower_bound(number);
    if (below->first == number) {
      stack.pixels.insert(stack.pixels.end(), below->second.greys.begin(), below->second.greys.end());
      continue;
    }
    const auto above = std::prev(below);
    const double share = static_cast<double>(number - above->first) / (below->first - above->first);
    std::ranges::transform(above->second.greys, below->second.greys, std::back_inserter(stack.pixels),
                           [&](double upper, double lower) { return std::lround(std::lerp(upper, lower, share)); });
  }
  return stack;
}

bool is_blank(const Stack& stack) {
  return std::ranges::all_of(std::views::iota(stack.slices.first, stack.slices.last + 1), [&](int number) {
    return stack.slice(number).minCoeff() == stack.slice(number).maxCoeff();
  });
}

void warn_of_losses(const Slices& slices, SliceRange held, Side side, std::vector<std::string>& warnings) {
  if (!slices.left_out.empty()) {
    warnings.push_back(text("{} {} slice(s) left out, starting with {}", slices.left_out.size(), side_name(side),
                            slices.left_out.front()));
  }
  std::vector<int> between, beyond;
  for (int number = 1; number <= std::max(held.last, deepest_measured_slice); ++number) {
    if (!slices.by_number.contains(number))
      (number > held.first && number < held.last ? between : beyond).push_back(number);
  }
  if (!between.empty())
    warnings.push_back(
        text("{} slice(s) {} missing, and filled in from their neighbours.", side_name(side), listed(between)));
  if (!beyond.empty())
    warnings.push_back(
        text("{} slice(s) {} missing, so the estimates rest on fewer.", side_name(side), listed(beyond)));
}

Result<Stack> read_stack(const FileReader& reader, const CassavaScan& scan, Side side,
                         std::vector<std::string>& warnings) {
  const auto slices = read_slices(reader, scan, side);
  if (!slices) return failure(slices);
  const std::map<int, Picture>& by_number = slices->by_number;
  if (by_number.empty() && slices->left_out.empty()) return failure(ErrorKind::missing_file, "it has no slices.");
  const std::size_t measured = std::distance(by_number.begin(), by_number.upper_bound(deepest_measured_slice));
  if (measured < fewest_slices) {
    return failure(ErrorKind::unreadable,
                   text("{} of its first {} slices can be read, and {} are needed.{}", measured, deepest_measured_slice,
                        fewest_slices, slices->left_out.empty() ? "" : " " + slices->left_out.front()));
  }
  if (std::cmp_less(2 * by_number.size(), by_number.rbegin()->first - by_number.begin()->first))
    return failure(ErrorKind::unreadable, "more than half of its slices are missing.");
  Stack stack = stacked(by_number);
  if (is_blank(stack)) return failure(ErrorKind::unreadable, "its slices are blank.");
  warn_of_losses(*slices, stack.slices, side, warnings);
  return stack;
}

}  // namespace

Stack::Slice Stack::slice(int number) const {
  const int index = std::clamp(number, slices.first, slices.last) - slices.first;
  return {&pixels[static_cast<std::size_t>(index) * columns * rows], columns, rows};
}

Result<Scan> read_scan(const FileReader& reader, const CassavaScan& given) {
  Scan scan;
  std::vector<Error> lost;
  for (const Side side : both_sides) {
    if (auto stack = read_stack(reader, given, side, scan.warnings)) {
      scan.sides[std::to_underlying(side)] = std::move(*stack);
    } else {
      lost.push_back(
          {stack.error().kind, text("the {} side cannot be used: {}", side_name(side), stack.error().cause)});
    }
  }
  if (lost.size() == both_sides.size())
    return failure(lost[0].kind, text("{} Also, {}", lost[0].cause, lost[1].cause), given.name);
  if (!lost.empty()) scan.warnings.push_back(lost[0].cause + " The estimates rest on the other side.");
  return scan;
}

std::uint64_t fingerprint(const Scan& scan) {
  const Bytes& pixels = (scan.sides[0] ? scan.sides[0] : scan.sides[1])->pixels;
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(pixels.data()), pixels.size()});
}

}  // namespace rootecho::cassava
