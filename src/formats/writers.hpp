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

/// 32 bits a sample.
[[nodiscard]] Result<Bytes> write_dzt(const Part& part);
/// float32, shaped [trace, sample].
[[nodiscard]] Result<Bytes> write_npy(const Part& part);

}  // namespace rootecho::formats
