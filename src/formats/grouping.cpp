#include <algorithm>
#include <map>
#include <set>

#include "formats/formats.hpp"
#include "formats/readers.hpp"
#include "radargram/text.hpp"

namespace rootecho::formats {
namespace {

/// Files by their path in lower case.
using Sidecars = std::multimap<std::string, const FileRef*>;

/// macOS leaves a "._name" beside each file on a card or in a zip.
bool is_system_file(std::string_view path) { return file_name(path).starts_with("._") || path.contains("__MACOSX/"); }

bool is_sidecar(std::string_view path) {
  const std::string extension = extension_of(path);
  return std::ranges::any_of(
      all_formats(), [&](const Format& format) { return std::ranges::contains(format.sidecar_extensions, extension); });
}

/// The paths, less their extension, that a radar file's sidecars may have; the likeliest first.
std::vector<std::string_view> sidecar_stems(std::string_view path, bool shared) {
  const std::string_view stem = without_extension(path);
  std::vector stems{stem};
  if (extension_of(stem) == extension_of(path)) stems.push_back(without_extension(stem));
  if (shared && file_name(stem).contains('_')) stems.push_back(stem.substr(0, stem.rfind('_')));
  return stems;
}

const FileRef* find_sidecar(const Sidecars& sidecars, std::span<const std::string_view> stems,
                            std::string_view extension) {
  for (const std::string_view stem : stems) {
    const auto [first, last] = sidecars.equal_range(lower_case(text("{}.{}", stem, extension)));
    const auto same_case =
        std::find_if(first, last, [&](const auto& entry) { return entry.second->path.starts_with(stem); });
    if (first != last) return (same_case != last ? same_case : first)->second;
  }
  return nullptr;
}

FileGroup with_sidecars(const FileRef& file, const Format& format, const Sidecars& sidecars) {
  FileGroup group{file};
  for (const std::string_view extension : format.sidecar_extensions) {
    const auto stems = sidecar_stems(file.path, std::ranges::contains(format.shared_sidecar_extensions, extension));
    if (const FileRef* const sidecar = find_sidecar(sidecars, stems, extension)) group.sidecars.push_back(*sidecar);
  }
  return group;
}

}  // namespace

GroupFiles::Reply group_files(std::span<const FileRef> files) {
  GroupFiles::Reply reply;
  std::vector<const FileRef*> radar_files, pictures;
  Sidecars sidecars;
  for (const FileRef& file : files) {
    const Format* const format = format_of(file.path);
    if (is_system_file(file.path) || (!format && !is_sidecar(file.path))) {
      reply.others.push_back(file);
    } else if (format) {
      (format->open == open_picture ? pictures : radar_files).push_back(&file);
    } else {
      // In front of its equals, so that a sidecar given again replaces the earlier one.
      const std::string key = lower_case(file.path);
      sidecars.emplace_hint(sidecars.lower_bound(key), key, &file);
    }
  }
  if (radar_files.empty()) radar_files.swap(pictures);
  for (const FileRef* const picture : pictures) reply.others.push_back(*picture);

  std::ranges::stable_sort(radar_files, naturally_before, &FileRef::path);
  std::set<std::string> paired;
  for (const FileRef* const file : radar_files) {
    reply.groups.push_back(with_sidecars(*file, *format_of(file->path), sidecars));
    for (const FileRef& sidecar : reply.groups.back().sidecars) paired.insert(sidecar.path);
  }
  for (const auto& [key, sidecar] : sidecars) {
    if (!paired.contains(sidecar->path)) reply.lone_sidecars.push_back(*sidecar);
  }
  return reply;
}

}  // namespace rootecho::formats
