#pragma once

#include "formats/export.hpp"

/// One function for each kind of file that export.hpp writes.
namespace rootecho::formats {

/// The traces of one part. Each writer puts the file's header before the part that starts at trace 0.
struct Part {
  const TraceSource& line;
  Amplitudes amplitudes;
  int first = 0;
  int count = 0;
};

/// How many traces to read at once.
[[nodiscard]] int traces_per_stretch(const ChannelInfo& info);

/// 32 bits a sample.
[[nodiscard]] Result<Bytes> write_dzt(const Part& part);
/// float32, shaped [trace, sample].
[[nodiscard]] Result<Bytes> write_npy(const Part& part);
/// IEEE floats.
[[nodiscard]] Result<Bytes> write_segy(const Part& part);
/// A row for each trace.
[[nodiscard]] Result<Bytes> write_csv(const Part& part);
/// Grey, a pixel for each sample. The one part is the whole line, thinned if it is very long.
[[nodiscard]] Result<Bytes> write_png(const Part& part);

}  // namespace rootecho::formats
