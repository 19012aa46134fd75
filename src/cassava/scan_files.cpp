#include "cassava/scan_files.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "project/cassava_trial.hpp"
#include "radargram/text.hpp"

namespace rootecho::cassava {
namespace {

/// Such as the "._" twins that macOS puts in a zip.
bool is_hidden(std::string_view path) { return file_name(path).starts_with('.'); }

/// The pictures of one name in one folder.
struct Part {
  std::vector<FileRef> files;
  std::set<std::pair<Side, int>> slices;
};

/// Parts join, as when each side has a folder of its own, unless they hold the same slices: then they are two scans.
void add_scans(const std::string& name, std::map<std::string, Part>& parts_by_folder, GroupScans::Reply& grouped) {
  Part joined;
  for (auto& [folder, part] : parts_by_folder) {
    joined.files.insert(joined.files.end(), part.files.begin(), part.files.end());
    joined.slices.merge(part.slices);
  }
  if (parts_by_folder.size() == 1 || joined.slices.size() == joined.files.size()) {
    grouped.scans.push_back({.name = name, .files = std::move(joined.files)});
    return;
  }
  grouped.warnings.push_back(
      text("{}: {} folders hold a scan of this name, so each goes by its path.", name, parts_by_folder.size()));
  for (auto& [folder, part] : parts_by_folder) {
    const bool named_by_folder = file_name(folder) == name;
    grouped.scans.push_back(
        {.name = named_by_folder ? folder : text("{}/{}", folder, name), .files = std::move(part.files)});
  }
}

}  // namespace

std::optional<SliceName> parse_slice_name(std::string_view path) {
  if (extension_of(path) != "png" || is_hidden(path)) return std::nullopt;
  const std::string_view stem = without_extension(file_name(path));
  const std::vector<std::string_view> pieces = split(stem, '_');
  if (pieces.size() < 2) return std::nullopt;
  const std::string side = lower_case(pieces[pieces.size() - 2]);
  const std::string_view digits = pieces.back();
  int number = -1;
  const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  if ((side != "l" && side != "r") || end != digits.data() + digits.size()) return std::nullopt;
  if (number < 0 || number > highest_slice_number) return std::nullopt;

  const std::size_t suffix_length = std::string_view("_L_").size() + digits.size();
  const std::string_view scan =
      stem.size() > suffix_length ? stem.substr(0, stem.size() - suffix_length) : file_name(folder_of(path));
  return SliceName{std::string(scan.empty() ? "scan" : scan), side == "l" ? Side::left : Side::right, number};
}

std::string slice_file_name(const SliceName& name) {
  return text("{}_{}_{:03}.png", name.scan, name.side == Side::left ? 'L' : 'R', name.number);
}

GroupScans::Reply group_scans(const std::vector<FileRef>& files) {
  GroupScans::Reply grouped;
  std::map<std::string, std::map<std::string, Part>> parts_by_name;
  std::vector<std::string> misnamed;
  for (const FileRef& file : files) {
    if (is_hidden(file.path)) continue;
    if (const auto name = parse_slice_name(file.path)) {
      Part& part = parts_by_name[name->scan][std::string(folder_of(file.path))];
      part.files.push_back(file);
      part.slices.emplace(name->side, name->number);
    } else if (is_table(file.path)) {
      grouped.tables.push_back(file);
    } else if (extension_of(file.path) == "png") {
      misnamed.push_back(file.path);
    }
  }
  for (auto& [name, parts] : parts_by_name) add_scans(name, parts, grouped);
  std::ranges::sort(grouped.scans, naturally_before, &CassavaScan::name);
  if (!misnamed.empty()) {
    grouped.warnings.push_back(text("{}{}: left out, as a slice must be named <scan>_<L|R>_<number>.png.",
                                    misnamed.front(),
                                    misnamed.size() > 1 ? text(" and {} more", misnamed.size() - 1) : ""));
  }
  return grouped;
}

}  // namespace rootecho::cassava
