#include "report/html_report.hpp"

#include <algorithm>
#include <array>

#include "radargram/text.hpp"
#include "report/drawings.hpp"
#include "report/markup.hpp"
#include "report/report_text.hpp"
#include "report/survey_tables.hpp"

namespace rootecho::report {
namespace {

constexpr char style_sheet[] = {
#embed "report.css"
    , 0};

constexpr std::string_view unknown = "–";

using Cells = std::vector<std::string>;

/// Where the files lie on the surveyor's disk is nothing to the client.
std::size_t common_folder_length(const std::vector<MapLine>& lines) {
  if (lines.empty()) return 0;
  std::string_view common = lines.front().file;
  for (const MapLine& line : lines) common = {common.begin(), std::ranges::mismatch(common, line.file).in1};
  return common.size() - file_name(common).size();
}

std::string_view origin_of(VelocitySource source) {
  constexpr std::array origins{"", "given", "known depths", "waveforms", "hyperbolas", "focusing", "file's header"};
  return origins[std::to_underlying(source)];
}

/// What was found and what could not be seen come first, then each map, and last how it was done.
class ReportWriter {
 public:
  ReportWriter(const WriteReport& content, const ReportPictures& pictures)
      : content_(content),
        pictures_(pictures),
        sought_(content.maps.empty() ? Sought::root : content.maps.front().sought) {}

  [[nodiscard]] std::string write() {
    const std::string title = content_.details.title.empty() ? std::string(trade_.survey) : content_.details.title;
    document_.append_child(pugi::node_doctype).set_value("html");
    const pugi::xml_node page = add_element(document_, "html");
    set(page, "lang", "en");
    add_head(add_element(page, "head"), title);
    const pugi::xml_node body = add_element(page, "body");
    section_ = add_element(body, "section");
    add_front_page(title);
    for (std::size_t tree = 0; tree < content_.maps.size(); ++tree) {
      section_ = add_element(body, "section");
      add_map(content_.maps[tree], pictures_.backdrops[tree]);
    }
    add_element(section_, "h2", "Method");
    add_paragraphs(method_text(sought_));
    for (const TreeMap& map : content_.maps) add_lines(map);
    return text_of(document_, pugi::format_indent | pugi::format_no_declaration | pugi::format_no_empty_element_tags);
  }

 private:
  [[nodiscard]] std::string far(std::optional<double> value_m) const {
    return length_text(value_m, long_unit(content_.units));
  }
  [[nodiscard]] std::string small(std::optional<double> value_m) const {
    return length_text(value_m, short_unit(content_.units));
  }
  [[nodiscard]] std::string small(double least_m, double most_m) const {
    return span_text(least_m, most_m, short_unit(content_.units));
  }
  [[nodiscard]] std::string per_length(const Density::Cell& cell) const {
    return cell.per_m() ? text("{:.2f}", *cell.per_m() / rate_unit(content_.units).per_metre) : std::string(unknown);
  }
  [[nodiscard]] static std::string titled(std::string_view title, const TreeMap& map) {
    return map.tree.name.empty() ? std::string(title) : text("{}: {}", title, map.tree.name);
  }

  void add_paragraphs(const Cells& paragraphs) {
    for (const std::string& paragraph : paragraphs) add_element(section_, "p", paragraph);
  }

  void add_table(const Cells& headings, const std::vector<Cells>& rows) {
    const pugi::xml_node table = add_element(section_, "table");
    const pugi::xml_node top = add_element(add_element(table, "thead"), "tr"), body = add_element(table, "tbody");
    for (const std::string& heading : headings) add_element(top, "th", heading);
    for (const Cells& cells : rows) {
      const pugi::xml_node row = add_element(body, "tr");
      for (const std::string& cell : cells) add_element(row, "td", cell);
    }
  }

  void add_list(std::string_view heading, const Cells& items) {
    if (items.empty()) return;
    add_element(section_, "h3", heading);
    const pugi::xml_node list = add_element(section_, "ul");
    for (const std::string& item : items) add_element(list, "li", item);
  }

  void add_figure(const TreeMap& map, MapView view, const std::optional<Picture>& backdrop = {}) {
    const Drawing drawing = draw_map(map, {.view = view, .units = content_.units}, backdrop);
    add_svg(add_element(section_, "figure"), sheet_of(drawing, content_.units));
  }

  static void add_head(pugi::xml_node head, const std::string& title) {
    set(add_element(head, "meta"), "charset", "utf-8");
    const pugi::xml_node policy = add_element(head, "meta"), viewport = add_element(head, "meta");
    set(policy, "http-equiv", "Content-Security-Policy");
    set(policy, "content", "default-src 'none'; img-src data:; style-src 'unsafe-inline'");
    set(viewport, "name", "viewport");
    set(viewport, "content", "width=device-width, initial-scale=1");
    add_element(head, "title", title);
    add_element(head, "style", style_sheet);
  }

  void add_details(const std::string& title) {
    const ReportDetails& details = content_.details;
    const pugi::xml_node header = add_element(section_, "header");
    if (pictures_.logo) {
      const pugi::xml_node logo = add_element(header, "img");
      set(logo, "alt", "Logo");
      set(logo, "src", data_address(*pictures_.logo));
    }
    add_element(header, "h1", title);
    const pugi::xml_node list = add_element(header, "dl");
    for (const auto& [term, words] : {std::pair("Client", details.client), std::pair("Site", details.address),
                                      std::pair("Surveyor", details.surveyor), std::pair("Date", details.date)}) {
      if (words.empty()) continue;
      add_element(list, "dt", term);
      add_element(list, "dd", words);
    }
  }

  /// The names and values of a map's main figures.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> main_figures(const TreeMap& map) const {
    const TreeTotals totals = totals_of(map);
    if (sought_ != Sought::root) {
      std::optional<double> least_m;
      for (const MapTarget& placed : map.targets) {
        if (const auto depth_m = placed.target.depth_m.value) least_m = std::min(*depth_m, least_m.value_or(HUGE_VAL));
      }
      return {{"Scanned", far(totals.line_m)},
              {"Targets", text("{}", map.targets.size())},
              {"Paths", text("{}", map.paths.size())},
              {"Shallowest target", small(least_m)},
              {"Depth reached", small(map.depth_reached_m)}};
    }
    return {{"Scanned", far(totals.line_m)},
            {"Root paths", text("{}", totals.root_paths)},
            {"Linked length", far(totals.root_length_m)},
            {"Median depth", small(totals.median_depth_m)},
            {"Depth reached", small(map.depth_reached_m)},
            {"Thinnest root shown", small(map.thinnest_root_m)}};
  }

  void add_summary(const TreeMap& map) {
    const pugi::xml_node tiles = add_element(section_, "div");
    set(tiles, "class", "figures");
    for (const auto& [name, value] : main_figures(map)) {
      const pugi::xml_node tile = add_element(tiles, "div");
      add_element(tile, "span", name);
      add_element(tile, "b", value);
    }
    add_paragraphs(findings_text(map, content_.units));
  }

  void add_overview() {
    Cells headings;
    std::vector<Cells> rows;
    for (const TreeMap& map : content_.maps) {
      headings = {sentence(std::string(trade_.plot))};
      rows.push_back({label_of(map.tree.name)});
      for (const auto& [name, value] : main_figures(map)) {
        headings.push_back(name);
        rows.back().push_back(value);
      }
    }
    add_table(headings, rows);
  }

  void add_front_page(const std::string& title) {
    add_details(title);
    add_element(section_, "h2", "What was found");
    content_.maps.size() == 1 ? add_summary(content_.maps.front()) : add_overview();
    Cells refused;
    for (const Error& error : content_.refused) refused.push_back(error.message());
    add_list("Missing from this report", refused);
    if (!content_.details.remarks.empty()) {
      add_element(section_, "h2", "Remarks and advice");
      add_paragraphs({content_.details.remarks});
    }
    add_element(section_, "h2", "Limits");
    add_paragraphs(limits_text(sought_));
  }

  void add_map(const TreeMap& map, const std::optional<Picture>& backdrop) {
    add_element(section_, "h2", titled("Findings", map));
    add_figure(map, MapView::depth, backdrop);
    if (content_.maps.size() > 1) add_paragraphs(findings_text(map, content_.units));
    if (map.wall) add_trench(map);
    if (has_bars(map)) add_bars(map);
    add_paths(map);
    if (sought_ == Sought::root && totals_of(map).roots > 0) add_density(map);
  }

  void add_trench(const TreeMap& map) {
    add_element(section_, "h3", text("The planned {}", trade_.dig));
    add_figure(map, MapView::wall);
    std::vector<Cells> rows;
    rows.reserve(map.wall->crossings.size());
    for (const TrenchWall::Crossing& crossing : map.wall->crossings) {
      rows.push_back({far(crossing.along_m), name_of(map, crossing), small(crossing.depth_m),
                      small(crossing.diameter_m), crossing.cut ? "cut" : text("below the {}", trade_.dig)});
    }
    if (!rows.empty()) add_table({"From A", "Object", "Depth", "Diameter", "Outcome"}, rows);
  }

  void add_bars(const TreeMap& map) {
    std::vector<Cells> rows;
    const auto add_layers = [&](const std::string& where, const std::vector<BarLayer>& layers) {
      for (const BarLayer& layer : layers) {
        const std::optional<Spread>& spacing = layer.spacing;
        rows.push_back({where, name_of(layer), text("{}", layer.bars),
                        spacing ? small(spacing->median_m) : std::string(unknown),
                        spacing ? small(spacing->least_m, spacing->most_m) : std::string(unknown),
                        small(layer.cover.median_m), small(layer.cover.least_m, layer.cover.most_m)});
      }
    };
    add_layers("All lines", map.bar_layers);
    const std::size_t folder = common_folder_length(map.lines);
    for (const MapLine& line : map.lines) add_layers(line.file.substr(folder), line.bar_layers);
    add_element(section_, "h3", "Bar spacing and cover");
    add_table({"Where", "Layer", "Bars", "Spacing", "Its range", "Cover", "Its range"}, rows);
  }

  void add_paths(const TreeMap& map) {
    if (map.paths.empty()) return;
    std::vector<Cells> rows;
    rows.reserve(map.paths.size());
    for (const MapPath& path : map.paths) {
      const std::string reason = in_units(path.reason, content_.units);
      rows.push_back({text("{}", rows.size() + 1), std::string(label_of(path.kind)), text("{}", path.targets.size()),
                      far(path.length_m), small(depth_m(map, path)), small(diameter_m(map, path)),
                      path.parent ? text("{}; leaves path {}", reason, *path.parent + 1) : reason});
    }
    add_element(section_, "h3", "Paths");
    add_table({"Path", "Class", "Targets", "Length", text("Mean {}", trade_.depth), "Diameter", "Why this class"},
              rows);
  }

  void add_density(const TreeMap& map) {
    const Density& density = map.density;
    add_element(section_, "h3",
                text("Roots {} of line, by depth and by bearing from the trunk", rate_unit(content_.units).one));
    Cells headings{"Depth"};
    for (int sector = 0; sector < Density::sectors; ++sector) headings.emplace_back(sector_name(sector));
    std::vector<Cells> rows;
    const auto add_row = [&](std::string name, const std::vector<Density::Cell>& cells) {
      rows.push_back({std::move(name)});
      for (const Density::Cell& cell : cells) rows.back().push_back(per_length(cell));
    };
    for (std::size_t band = 0; band < density.bands.size(); ++band) {
      add_row(small(band * density.band_m, (band + 1) * density.band_m), density.bands[band]);
    }
    add_row("All", density.all_depths);
    add_table(headings, rows);
    add_figure(map, MapView::density);
  }

  void add_lines(const TreeMap& map) {
    const std::size_t folder = common_folder_length(map.lines);
    std::vector<Cells> rows;
    rows.reserve(map.lines.size());
    for (const MapLine& line : map.lines) {
      rows.push_back({line.file.substr(folder) + (line.left_out ? " (left out)" : ""), far(line.length_m),
                      far(line.wheel_length_m), small(line.offset_m),
                      line.frequency_mhz ? text("{:.0f} MHz", *line.frequency_mhz) : std::string(unknown),
                      line.velocity_m_per_ns
                          ? text("{:.3f} m/ns ({})", *line.velocity_m_per_ns, origin_of(line.velocity_source))
                          : std::string(unknown),
                      small(line.depth_reached_m)});
    }
    add_element(section_, "h3", titled("Lines", map));
    add_table({"File", "Length", "By wheel", "Shifted by", "Frequency", "Velocity", "Depth reached"}, rows);
    Cells warnings;
    for (const MapWarning& warning : map.warnings) {
      warnings.push_back(text("{}: {}", file_name(warning.file), in_units(warning.words, content_.units)));
    }
    add_list("To check", warnings);
  }

  const WriteReport& content_;
  const ReportPictures& pictures_;
  Sought sought_;
  Wording trade_ = wording_of(sought_);
  pugi::xml_document document_;
  pugi::xml_node section_;
};

}  // namespace

std::string html_report(const WriteReport& content, const ReportPictures& pictures) {
  return ReportWriter(content, pictures).write();
}

}  // namespace rootecho::report
