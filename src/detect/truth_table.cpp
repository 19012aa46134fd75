#include <algorithm>
#include <map>

#include "detect/scoring.hpp"
#include "radargram/text.hpp"

namespace rootecho::detect {
namespace {

/// With a slash in front, so that one path ends in another only at the border of a name.
std::string comparable(std::string_view path) {
  std::string plain = lower_case(path);
  std::ranges::replace(plain, '\\', '/');
  while (plain.starts_with("./")) plain.erase(0, 2);
  return plain.starts_with('/') ? plain : '/' + plain;
}

using TargetsByName = std::map<std::string, std::vector<TrueTarget>>;

/// The names that share the longest ending with a path, where one ends in the whole of the other.
std::vector<std::string> closest_names(const TargetsByName& by_name, const std::string& path) {
  if (by_name.contains(path)) return {path};
  std::vector<std::string> closest;
  std::size_t longest = 0;
  for (const auto& [name, targets] : by_name) {
    const std::size_t shared = std::min(name.size(), path.size());
    if (shared < longest || !(path.ends_with(name) || name.ends_with(path))) continue;
    if (shared > longest) closest.clear();
    longest = shared;
    closest.push_back(name);
  }
  return closest;
}

Result<TrueTarget> target_in(const Table& table, std::size_t row) {
  const auto position_m = table.number(row, "position_m");
  if (!position_m) return failure(position_m);
  const auto depth_m = table.optional_number(row, "depth_m"), radius_m = table.optional_number(row, "radius_m");
  if (!depth_m) return failure(depth_m);
  if (!radius_m) return failure(radius_m);
  if (depth_m->value_or(1) <= 0 || radius_m->value_or(1) <= 0) {
    return table.bad_row(row, "a depth or a radius must be above 0. Leave the cell empty if it is not known.");
  }
  const std::string material = lower_case(table.cell(row, "material"));
  return TrueTarget{*position_m, *depth_m, *radius_m, material.empty() || material == "root"};
}

}  // namespace

Result<std::vector<std::vector<TrueTarget>>> read_truth(const Table& table, std::span<const std::string> files) {
  const auto complete = files.size() == 1 ? table.require({"position_m"}) : table.require({"file", "position_m"});
  if (!complete) return failure(complete);
  TargetsByName by_name;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const auto target = target_in(table, row);
    if (!target) return failure(target);
    if (table.has("file") && table.cell(row, "file").empty()) return table.bad_row(row, "it names no file.");
    by_name[comparable(table.has("file") ? table.cell(row, "file") : files.front())].push_back(*target);
  }

  std::vector<std::vector<TrueTarget>> truth;
  for (const std::string& file : files) {
    const std::vector<std::string> names = closest_names(by_name, comparable(file));
    if (names.size() > 1) {
      return failure(ErrorKind::unreadable,
                     text("several of its files could be {}. Give that file with its folder.", file), table.file);
    }
    truth.push_back(names.empty() ? std::vector<TrueTarget>() : by_name[names.front()]);
  }
  return truth;
}

}  // namespace rootecho::detect
