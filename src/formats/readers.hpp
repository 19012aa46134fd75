#pragma once

#include "formats/recording.hpp"
#include "radargram/files.hpp"

/// One function for each row of the table of formats. Call them through open_recording.
namespace rootecho::formats {

/// GSSI DZT, with fixes from a DZG and marks from a DZX.
[[nodiscard]] Result<Recording> open_dzt(const FileReader& files, const FileGroup& group);
/// MALA RD3 or RD7, with its RAD header and fixes from a COR.
[[nodiscard]] Result<Recording> open_mala(const FileReader& files, const FileGroup& group);
/// ImpulseRadar IPRB, with its IPRH header and fixes from a COR.
[[nodiscard]] Result<Recording> open_impulse_radar(const FileReader& files, const FileGroup& group);
/// Sensors & Software DT1, with its HD header and fixes from a GP2, a GPS or its own trace headers.
[[nodiscard]] Result<Recording> open_dt1(const FileReader& files, const FileGroup& group);
/// IDS DT.
[[nodiscard]] Result<Recording> open_ids(const FileReader& files, const FileGroup& group);
/// SEG-Y in either byte order.
[[nodiscard]] Result<Recording> open_segy(const FileReader& files, const FileGroup& group);
/// gprMax's merged output, with the geometry of its input file.
[[nodiscard]] Result<Recording> open_gprmax(const FileReader& files, const FileGroup& group);
/// A PNG or JPEG of a radargram: a column is a trace, and a row a sample.
[[nodiscard]] Result<Recording> open_picture(const FileReader& files, const FileGroup& group);

}  // namespace rootecho::formats
