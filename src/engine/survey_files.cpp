#include <algorithm>

#include "engine/engine.hpp"
#include "project/requests/survey.hpp"
#include "report/drawings.hpp"
#include "report/html_report.hpp"
#include "report/map_files.hpp"
#include "report/output_file.hpp"
#include "report/pictures.hpp"
#include "report/survey_tables.hpp"

namespace rootecho::engine {
namespace {

using Files = std::vector<OutputFile>;
using report::text_file;

Result<Picture> read_picture(Engine& engine, const ReadPicture& request) {
  Result<Picture> picture =
      engine.host().read_all(request.file, report::largest_picture_bytes).and_then(report::read_picture);
  if (!picture) return failure(picture, request.file.path);
  return picture;
}

Result<std::optional<Picture>> picture_if_any(Engine& engine, const std::optional<FileRef>& file) {
  if (!file) return std::nullopt;
  return read_picture(engine, {*file});
}

Result<std::optional<Picture>> backdrop_of(Engine& engine, const Tree& tree) {
  return picture_if_any(engine, tree.backdrop.transform([](const Backdrop& backdrop) { return backdrop.picture; }));
}

Result<Drawing> draw_map(Engine& /*engine*/, const DrawMap& request) {
  return report::draw_map(request.map, request.style, {}, request.profiles);
}

Result<Files> write_view(Engine& engine, const WriteView& request) {
  const auto& [map, style, profiles] = request.view;
  const auto backdrop = backdrop_of(engine, map.tree);
  if (!backdrop) return failure(backdrop);
  const MapStyle on_paper{style.view, style.band, style.units};
  const report::Sheet sheet = report::sheet_of(report::draw_map(map, on_paper, *backdrop, profiles), style.units);
  return Files{text_file("map.svg", report::svg_of(sheet)), {"map.png", report::png_of(sheet)}};
}

Result<Files> write_maps(Engine& engine, const WriteMaps& request) {
  const auto timer = engine.timed("export");
  const TreeMap& map = request.map;
  Result<Files> files = write_view(engine, {{map, {.units = request.units}}});
  if (!files) return files;
  const auto add_svg = [&](const char* name, MapView view) {
    const Drawing drawing = report::draw_map(map, {.view = view, .units = request.units});
    files->push_back(text_file(name, report::svg_of(report::sheet_of(drawing, request.units))));
  };
  add_svg("diameter.svg", MapView::size);
  if (map.sought == Sought::root) add_svg("density.svg", MapView::density);
  if (map.wall) add_svg("trench.svg", MapView::wall);
  files->push_back(
      text_file("map.dxf", report::dxf_of(report::draw_map(map, {.units = request.units}), request.units)));
  if (map.tree.georeference) files->push_back(text_file("map.geojson", report::geojson_of(map)));
  return files;
}

Result<Files> write_report(Engine& engine, const WriteReport& request) {
  const auto timer = engine.timed("export");
  auto logo = picture_if_any(engine, request.details.logo);
  if (!logo) return failure(logo);
  report::ReportPictures pictures{std::move(*logo)};
  for (const TreeMap& map : request.maps) {
    auto backdrop = backdrop_of(engine, map.tree);
    if (!backdrop) return failure(backdrop);
    pictures.backdrops.push_back(std::move(*backdrop));
  }
  Files files{text_file("report.html", report::html_report(request, pictures)),
              text_file("targets.csv", report::placed_target_table(request.maps)),
              text_file("roots.csv", report::root_table(request.maps))};
  if (std::ranges::any_of(request.maps, has_bars)) {
    files.push_back(text_file("bars.csv", report::bar_table(request.maps, request.units)));
  }
  return files;
}

const std::array registered{handles(read_picture), handles(draw_map), handles(write_view), handles(write_maps),
                            handles(write_report)};

}  // namespace
}  // namespace rootecho::engine
