#include "formats/formats.hpp"

#include <algorithm>

#include "formats/limits.hpp"
#include "formats/readers.hpp"
#include "radargram/text.hpp"

namespace rootecho::formats {
namespace {

std::unexpected<Error> unknown_format(const FileRef& file) {
  std::string known;
  for (const Format& format : all_formats()) {
    for (const std::string_view extension : format.extensions)
      known += text("{}.{}", known.empty() ? "" : ", ", extension);
  }
  return failure(ErrorKind::unsupported, text("this is not a radar file by its name. These open: {}.", known),
                 file.path);
}

}  // namespace

std::span<const Format> all_formats() {
  static const std::vector<Format> table{
      {"GSSI DZT", {"dzt"}, {"dzg", "dzx"}, open_dzt},
      {"MALA RD3", {"rd3"}, {"rad", "cor"}, open_mala},
      {"MALA RD7", {"rd7"}, {"rad", "cor"}, open_mala},
      {"S&S DT1", {"dt1"}, {"hd", "gp2", "gps"}, open_dt1},
      {"IDS DT", {"dt"}, {}, open_ids},
      {"ImpulseRadar IPRB", {"iprb"}, {"iprh", "cor"}, open_impulse_radar, {"cor"}},
      {"SEG-Y", {"sgy", "segy"}, {}, open_segy},
      {"gprMax HDF5", {"out", "h5", "hdf5"}, {"in"}, open_gprmax, {"in"}},
      {"PNG picture", {"png"}, {}, open_picture},
      {"JPEG picture", {"jpg", "jpeg"}, {}, open_picture},
  };
  return table;
}

const Format* format_of(std::string_view path) {
  const std::string extension = extension_of(path);
  for (const Format& format : all_formats()) {
    if (std::ranges::contains(format.extensions, extension)) return &format;
  }
  return nullptr;
}

Result<Recording> open_recording(const FileReader& files, const FileGroup& group) {
  const FileRef& file = group.main;
  const Format* const format = format_of(file.path);
  if (!format) return unknown_format(file);
  if (file.size == 0)
    return failure(ErrorKind::unreadable, "the file is empty. Copy it from the radar again.", file.path);
  if (file.size > limits::radar_file_bytes) {
    return failure(ErrorKind::too_large,
                   text("the file has {} MiB, and the limit is {} MiB. Split it into shorter lines.",
                        file.size / limits::mebibyte, limits::radar_file_bytes / limits::mebibyte),
                   file.path);
  }
  auto recording = format->open(files, group);
  if (!recording) return failure(recording, file.path);
  recording->format = format->name;
  return recording;
}

}  // namespace rootecho::formats
