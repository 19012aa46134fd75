#pragma once

#include <span>
#include <string_view>

#include "formats/recording.hpp"
#include "project/requests/files.hpp"

namespace rootecho::formats {

/// A row of the table of formats. Extensions are in lower case, without the dot.
struct Format {
  std::string_view name;
  std::vector<std::string_view> extensions;
  std::vector<std::string_view> sidecar_extensions;
  Result<Recording> (*open)(const FileReader&, const FileGroup&);
  /// The sidecars whose name may lack the radar file's last "_part", which counts channels or says "merged".
  std::vector<std::string_view> shared_sidecar_extensions;
};

[[nodiscard]] std::span<const Format> all_formats();

/// By extension; null for any other file.
[[nodiscard]] const Format* format_of(std::string_view path);

/// Reads headers, marks and sidecars. Errors name the file.
[[nodiscard]] Result<Recording> open_recording(const FileReader& files, const FileGroup& group);

/// Pairs radar files with the sidecars of the same folder and name, in any letter case.
/// Pictures are lines only where no radar file comes with them: otherwise they are photos and previews.
[[nodiscard]] GroupFiles::Reply group_files(std::span<const FileRef> files);

}  // namespace rootecho::formats
