#pragma once

#include "radargram/files.hpp"
#include "report/provenance.hpp"

namespace rootecho::report {

/// Writes the provenance into a finished export, wherever its format has room: an SVG's metadata, a PNG's text chunk,
/// a DXF's comments, a GeoJSON member or the end of a report. A table gets two columns and a text a last line, with
/// the id and the summary only. Any other file stays as it is.
void stamp(OutputFile& file, const Provenance& provenance);

/// The names of a table's two columns.
inline constexpr std::string_view id_column = "provenance", summary_column = "made_with";

}  // namespace rootecho::report
