#pragma once

#include <string>

#include "project/tree_map.hpp"
#include "report/sheet.hpp"

namespace rootecho::report {

[[nodiscard]] std::string svg_of(const Sheet& sheet);

/// At 200 dots an inch, which the file states, so that it prints to scale.
[[nodiscard]] Bytes png_of(const Sheet& sheet);
/// After the header, with its length and checksum.
void add_png_chunk(Bytes& file, std::string_view type, std::string_view content);

/// Release 12, with a layer for each kind of shape. A drawing unit is a metre, a foot or an inch, as its header and a
/// note both say. Paths and targets lie at z = -depth.
[[nodiscard]] std::string dxf_of(const Drawing& plan, Units units);

/// RFC 7946. The tree must be georeferenced.
[[nodiscard]] std::string geojson_of(const TreeMap& map);

}  // namespace rootecho::report
