#pragma once

#include <string_view>
#include <vector>

#include "project/drawing.hpp"
#include "project/layout.hpp"
#include "project/tree_map.hpp"

namespace rootecho {

struct ReadLayout {
  static constexpr std::string_view name = "read_layout";
  using Reply = Layout;
  FileRef file;
};

/// Places a tree's lines and links their targets. It reads no file.
struct MapTree {
  static constexpr std::string_view name = "map_tree";
  using Reply = TreeMap;
  Tree tree;
  std::vector<SurveyedLine> lines;
  Sought sought = Sought::root;
  bool register_lines = true;
};

/// Migrates a line and averages its envelope over slices of depth.
struct SliceLine {
  static constexpr std::string_view name = "slice_line";
  using Reply = DepthProfile;
  int id = 0;
  LineRef line;
  double velocity_m_per_ns = 0;
  double slice_m = 0;
  int slices = 0;
};

/// A JPEG or PNG, made smaller if need be.
struct ReadPicture {
  static constexpr std::string_view name = "read_picture";
  using Reply = Picture;
  FileRef file;
};

/// Without the backdrop, which the page keeps as a texture.
struct DrawMap {
  static constexpr std::string_view name = "draw_map";
  using Reply = Drawing;
  TreeMap map;
  MapStyle style;
  /// For a slice.
  std::vector<DepthProfile> profiles;
};

/// One view to scale, as SVG and as PNG.
struct WriteView {
  static constexpr std::string_view name = "write_view";
  using Reply = std::vector<OutputFile>;
  DrawMap view;
};

/// A tree's maps as SVG, PNG, DXF and, if it is georeferenced, GeoJSON.
struct WriteMaps {
  static constexpr std::string_view name = "write_maps";
  using Reply = std::vector<OutputFile>;
  TreeMap map;
  Units units = Units::metric;
};

/// targets.csv, roots.csv, report.html and, where there is reinforcement, bars.csv.
struct WriteReport {
  static constexpr std::string_view name = "write_report";
  using Reply = std::vector<OutputFile>;
  std::vector<TreeMap> maps;
  /// Files that are missing from the maps, and why.
  std::vector<Error> refused;
  ReportDetails details;
  Units units = Units::metric;
};

}  // namespace rootecho
