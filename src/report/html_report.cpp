#include "report/html_report.hpp"

#include <algorithm>

#include "project/names.hpp"
#include "radargram/text.hpp"
#include "report/drawings.hpp"
#include "report/markup.hpp"
#include "report/survey_tables.hpp"

namespace rootecho::report {
namespace {

constexpr char style_sheet[] = {
#embed "report.css"
    , 0};

constexpr std::string_view unknown = "–";
/// BS 5837 asks for an arborist's advice before roots above this diameter are cut.
constexpr double large_root_m = 0.025;

constexpr std::array method_paragraphs{
    "A ground-penetrating radar was drawn along each line. A buried root, pipe or bar shows in the record as a "
    "hyperbola, whose apex gives its place. The echo's travel time and the soil's velocity give the depth to its top; "
    "the table of lines says where each velocity came from.",
    "Targets on neighbouring lines were linked into paths where their place, depth, size and direction made that "
    "likely; a faint echo was kept only where it continues a path. A path is drawn straight from one target to the "
    "next. A target that could not be linked is shown "
    "as a lone dot: it may be a stone, or a root that only one line crossed. Density counts lone targets too.",
    "Where a stem diameter is given, the root protection area is the circle of twelve times that diameter, and at "
    "most 15 m in radius, after BS 5837."};

constexpr std::array limit_paragraphs{
    "Not seen is not absent. Radar misses fine roots, dry or dead roots, roots that run along a line or steeply "
    "downwards, and roots that lie under or close beside others. In clay and in wet or salty ground the signal fades "
    "well above the end of the record.",
    "Stones, rubble, voids and services give echoes like those of roots. Diameters are much less certain than places "
    "and depths; targets.csv gives the range of each. Confirm by careful hand digging before cutting or building, and "
    "never take this report as a search for services."};

using Cells = std::vector<std::string>;

/// Where the files lie on the surveyor's disk is nothing to the client.
std::size_t common_folder_length(const std::vector<MapLine>& lines) {
  if (lines.empty()) return 0;
  std::string_view common = lines.front().file;
  for (const MapLine& line : lines) common = {common.begin(), std::ranges::mismatch(common, line.file).in1};
  return common.size() - file_name(common).size();
}

class ReportWriter {
 public:
  ReportWriter(const WriteReport& content, const ReportPictures& pictures) : content_(content), pictures_(pictures) {}

  [[nodiscard]] std::string write() {
    const std::string title = content_.details.title.empty() ? "Root survey" : content_.details.title;
    document_.append_child(pugi::node_doctype).set_value("html");
    const pugi::xml_node page = add_element(document_, "html");
    set(page, "lang", "en");
    add_head(add_element(page, "head"), title);
    const pugi::xml_node body = add_element(page, "body");
    section_ = add_element(body, "section");
    add_front_page(title);
    for (std::size_t tree = 0; tree < content_.maps.size(); ++tree) {
      section_ = add_element(body, "section");
      add_tree(content_.maps[tree], pictures_.backdrops[tree]);
    }
    return text_of(document_, pugi::format_indent | pugi::format_no_declaration | pugi::format_no_empty_element_tags);
  }

 private:
  [[nodiscard]] std::string far(std::optional<double> value_m) const {
    return value_m ? distance_label(*value_m, content_.units) : std::string(unknown);
  }
  [[nodiscard]] std::string small(std::optional<double> value_m) const {
    return value_m ? size_label(*value_m, content_.units) : std::string(unknown);
  }
  [[nodiscard]] std::string per_length(const Density::Cell& cell) const {
    const double unit_m = content_.units == Units::metric ? 1 : metres_per_foot;
    return cell.per_m() ? text("{:.2f}", *cell.per_m() * unit_m) : std::string(unknown);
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
    if (!details.remarks.empty()) add_element(section_, "p", details.remarks);
  }

  void add_front_page(const std::string& title) {
    add_details(title);
    add_element(section_, "h2", "Summary");
    std::vector<Cells> rows;
    for (const TreeMap& map : content_.maps) {
      const TreeTotals totals = totals_of(map);
      rows.push_back({label_of(map.tree.name), far(totals.line_m), text("{}", totals.roots), far(totals.median_depth_m),
                      text("{}", totals.root_paths), far(totals.root_length_m), text("{}", totals.other_paths),
                      far(map.depth_reached_m), small(map.thinnest_root_m)});
    }
    add_table({"Tree", "Scanned", "Root targets", "Median depth", "Root paths", "Linked length", "Other paths",
               "Depth reached", "Thinnest root shown"},
              rows);
    Cells refused;
    for (const Error& error : content_.refused) refused.push_back(error.message());
    add_list("Missing from this report", refused);
    add_element(section_, "h2", "Method");
    for (const char* paragraph : method_paragraphs) add_element(section_, "p", paragraph);
    add_element(section_, "h2", "Limits");
    for (const char* paragraph : limit_paragraphs) add_element(section_, "p", paragraph);
  }

  void add_tree(const TreeMap& map, const std::optional<Picture>& backdrop) {
    add_element(section_, "h2", map.tree.name.empty() ? "Findings" : "Findings: " + map.tree.name);
    add_figure(map, MapView::depth, backdrop);
    for (const Trunk& trunk : map.tree.trunks) {
      if (!trunk.stem_diameter_m) continue;
      add_element(section_, "p",
                  text("A stem of {} gives a root protection area of radius {}.", small(trunk.stem_diameter_m),
                       far(protection_radius_m(trunk))));
    }
    if (map.wall) add_trench(map);
    add_paths(map);
    if (totals_of(map).roots > 0) add_density(map);
    add_lines(map);
  }

  void add_trench(const TreeMap& map) {
    const TrenchWall& wall = *map.wall;
    add_element(section_, "h3", "The planned trench");
    std::vector<Cells> rows;
    int cut = 0, large = 0;
    for (const TrenchWall::Crossing& crossing : wall.crossings) {
      const bool root = !crossing.path || map.paths[*crossing.path].kind == PathClass::root;
      cut += crossing.cut && root ? 1 : 0;
      large += crossing.cut && root && crossing.diameter_m > large_root_m ? 1 : 0;
      rows.push_back({far(crossing.along_m), name_of(map, crossing), far(crossing.depth_m), small(crossing.diameter_m),
                      crossing.cut ? "cut" : "below the trench"});
    }
    add_element(section_, "p",
                text("The trench from A to B is {} long and {} deep. Roots found in its way: {}, of which {} measured "
                     "over {} across. {} of it was not surveyed, and {} lies in a root protection area.",
                     far(wall.length_m), far(wall.depth_m), cut, large, small(large_root_m),
                     far(length_m(wall.unsurveyed)), far(length_m(wall.protected_ground))));
    add_figure(map, MapView::wall);
    if (!rows.empty()) add_table({"From A", "Object", "Depth", "Diameter", "Outcome"}, rows);
  }

  void add_paths(const TreeMap& map) {
    if (map.paths.empty()) return;
    std::vector<Cells> rows;
    rows.reserve(map.paths.size());
    for (const MapPath& path : map.paths) {
      rows.push_back({text("{}", rows.size() + 1), std::string(label_of(path.kind)), text("{}", path.targets.size()),
                      far(path.length_m), far(depth_m(map, path)), small(diameter_m(map, path)),
                      path.parent ? text("{}; leaves path {}", path.reason, *path.parent + 1) : path.reason});
    }
    add_element(section_, "h3", "Paths");
    add_table({"Path", "Class", "Targets", "Length", "Mean depth", "Diameter", "Why this class"}, rows);
  }

  void add_density(const TreeMap& map) {
    const Density& density = map.density;
    add_element(section_, "h3", content_.units == Units::metric ? "Roots a metre of line" : "Roots a foot of line");
    Cells headings{"Depth"};
    for (int sector = 0; sector < Density::sectors; ++sector) headings.emplace_back(sector_name(sector));
    std::vector<Cells> rows;
    const auto add_row = [&](std::string name, const std::vector<Density::Cell>& cells) {
      rows.push_back({std::move(name)});
      for (const Density::Cell& cell : cells) rows.back().push_back(per_length(cell));
    };
    for (std::size_t band = 0; band < density.bands.size(); ++band) {
      add_row(text("{} to {}", far(band * density.band_m), far((band + 1) * density.band_m)), density.bands[band]);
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
                          ? text("{:.3f} m/ns ({})", *line.velocity_m_per_ns, public_name(line.velocity_source))
                          : std::string(unknown),
                      far(line.depth_reached_m)});
    }
    add_element(section_, "h3", "Lines");
    add_table({"File", "Length", "By wheel", "Shifted by", "Frequency", "Velocity", "Depth reached"}, rows);
    Cells warnings;
    for (const MapWarning& warning : map.warnings) warnings.push_back(text("{}: {}", warning.file, warning.words));
    add_list("To check", warnings);
  }

  const WriteReport& content_;
  const ReportPictures& pictures_;
  pugi::xml_document document_;
  pugi::xml_node section_;
};

}  // namespace

std::string html_report(const WriteReport& content, const ReportPictures& pictures) {
  return ReportWriter(content, pictures).write();
}

}  // namespace rootecho::report
