#pragma once

#include <optional>
#include <string>
#include <vector>

#include "project/requests/cassava.hpp"

namespace rootecho::cassava {

/// What the path of a picture says: <scan>_<L|R>_<number>.png.
struct SliceName {
  /// The folder's name where nothing comes before the side.
  std::string scan;
  Side side = Side::left;
  int number = 0;
};

inline constexpr int highest_slice_number = 999;

[[nodiscard]] std::optional<SliceName> parse_slice_name(std::string_view path);
[[nodiscard]] std::string slice_file_name(const SliceName& name);

/// Scans come in natural order. One whose slices repeat in another folder is named by its folder's path there.
[[nodiscard]] GroupScans::Reply group_scans(const std::vector<FileRef>& files);

}  // namespace rootecho::cassava
