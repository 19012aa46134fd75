#include "survey/layout_table.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "radargram/text.hpp"

namespace rootecho::survey {
namespace {

/// Reads the cells of one row, and keeps the first error.
class RowReader {
 public:
  RowReader(const Table& table, std::size_t row) : table_(table), row_(row) {}

  [[nodiscard]] std::string words(std::string_view column) const { return std::string(table_.cell(row_, column)); }
  [[nodiscard]] bool has_any(std::initializer_list<std::string_view> columns) const {
    return std::ranges::any_of(columns, [&](std::string_view column) { return !words(column).empty(); });
  }
  double number(std::string_view column) { return kept(table_.number(row_, column)); }
  std::optional<double> optional_number(std::string_view column) { return kept(table_.optional_number(row_, column)); }
  void refuse(std::string_view cause) { kept<int>(table_.bad_row(row_, cause)); }
  [[nodiscard]] const std::optional<Error>& error() const { return error_; }

 private:
  template <class Value>
  Value kept(const Result<Value>& result) {
    if (!result && !error_) error_ = result.error();
    return result.value_or(Value{});
  }

  const Table& table_;
  std::size_t row_;
  std::optional<Error> error_;
};

Placement read_placement(RowReader& cells, PlanPoint centre) {
  const bool straight = cells.has_any({"x0_m", "y0_m", "x1_m", "y1_m"}), ring = cells.has_any({"radius_m"});
  if (lower_case(cells.words("course")) == "gps" && !straight && !ring) return {.course = Course::gps};
  if (straight == ring) cells.refuse("give either x0_m, y0_m, x1_m and y1_m, or radius_m, start_deg and direction.");
  if (straight) {
    return {.points = {{cells.number("x0_m"), cells.number("y0_m")}, {cells.number("x1_m"), cells.number("y1_m")}}};
  }
  const std::string direction = lower_case(cells.words("direction"));
  if (direction != "cw" && direction != "ccw") {
    cells.refuse(text("direction is '{}'; write cw or ccw.", cells.words("direction")));
  }
  return {.course = Course::ring,
          .points = {centre},
          .radius_m = cells.number("radius_m"),
          .start_deg = cells.number("start_deg"),
          .end_deg = cells.optional_number("end_deg"),
          .clockwise = direction == "cw"};
}

LayoutRow read_row(RowReader& cells) {
  constexpr double last_channel = 255;
  LayoutRow row{.file = cells.words("file"), .tree = cells.words("tree")};
  std::ranges::replace(row.file, '\\', '/');
  if (row.file.empty()) cells.refuse("file is empty; give the radar file's name.");
  const double channel = cells.optional_number("channel").value_or(0);
  if (channel != std::clamp(std::round(channel), 0.0, last_channel)) {
    cells.refuse("channel must be a whole number, counted from 0.");
  } else {
    row.channel = static_cast<int>(channel);
  }
  row.trunk = {cells.optional_number("centre_x_m").value_or(0), cells.optional_number("centre_y_m").value_or(0)};
  row.placement = read_placement(cells, row.trunk);
  row.stem_diameter_m = cells.optional_number("stem_diameter_m");
  const Result<void> possible =
      check(row.placement).and_then([&] { return check(Tree{.trunks = {{row.trunk, row.stem_diameter_m}}}); });
  if (!possible) cells.refuse(possible.error().cause);
  return row;
}

/// People head a column "End (deg)" or "Center X m", and an optional one that went unread would misplace its lines.
std::string column_name(std::string_view heading) {
  std::string name;
  for (const char letter : lower_case(heading)) {
    if (std::isalnum(static_cast<unsigned char>(letter)) != 0) {
      name += letter;
    } else if (!name.empty() && !name.ends_with('_')) {
      name += '_';
    }
  }
  if (name.ends_with('_')) name.pop_back();
  constexpr std::string_view american = "center_";
  return name.starts_with(american) ? "centre_" + name.substr(american.size()) : name;
}

}  // namespace

Result<Layout> read_layout(Table table) {
  for (std::string& heading : table.columns) heading = column_name(heading);
  if (const auto named = table.require({"file"}); !named) return failure(named);
  if (!table.has("x0_m") && !table.has("radius_m") && !table.has("course")) {
    return failure(ErrorKind::unreadable,
                   "the first row must name the columns x0_m, y0_m, x1_m and y1_m, or radius_m, start_deg, end_deg "
                   "and direction.",
                   table.file);
  }
  if (table.rows.empty()) return failure(ErrorKind::unreadable, "it has no rows; add one for each file.", table.file);
  Layout layout{.file = table.file};
  for (std::size_t index = 0; index < table.rows.size(); ++index) {
    RowReader cells(table, index);
    LayoutRow row = read_row(cells);
    row.row = table.row_number(index);
    if (cells.error()) {
      layout.bad_rows.push_back(*cells.error());
    } else {
      layout.rows.push_back(std::move(row));
    }
  }
  return layout;
}

}  // namespace rootecho::survey
