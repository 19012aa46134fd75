#include <algorithm>
#include <set>

#include <magic_enum/magic_enum.hpp>

#include "radargram/text.hpp"
#include "report/drawings.hpp"
#include "report/map_files.hpp"
#include "report/markup.hpp"

namespace rootecho::report {
namespace {

/// The group codes of the format.
enum Code {
  entity = 0,
  content = 1,
  name = 2,
  line_type = 6,
  layer = 8,
  variable = 9,
  x = 10,
  second_x = 11,
  size = 40,
  end_width = 41,
  colour = 62,
  vertices_follow = 66,
  flags = 70,
  alignment = 72
};
constexpr int closed_flag = 1, spatial_polyline_flag = 8, spatial_vertex_flag = 32;

/// The value of $INSUNITS.
int code_of(Units units) {
  constexpr int inches = 1, feet = 2, metres = 6;
  return units == Units::metric ? metres : units == Units::inches ? inches : feet;
}

/// From AutoCAD's colour index.
int colour_of(Layer kind) {
  constexpr int red = 1, green = 3, cyan = 4, blue = 5, magenta = 6, ink = 7, grey = 8, brown = 34, pale = 254;
  switch (kind) {
    case Layer::surveyed:
      return pale;
    case Layer::lines:
    case Layer::obstacles:
      return grey;
    case Layer::roots:
      return green;
    case Layer::services:
      return magenta;
    case Layer::reinforcement:
      return cyan;
    case Layer::protection_area:
      return blue;
    case Layer::trunks:
      return brown;
    case Layer::trench:
      return red;
    default:
      return ink;
  }
}

std::string name_of(Layer kind) {
  std::string capitals(magic_enum::enum_name(kind));
  for (char& letter : capitals) letter = static_cast<char>(std::toupper(letter));
  return capitals;
}

/// One line of ASCII in which nothing reads as a control code.
std::string escaped(std::string_view words) {
  constexpr std::size_t longest = 240;
  constexpr char32_t last_escapable = 0xFFFF;
  std::string plain;
  for (const char32_t letter : printable_letters(words)) {
    if (plain.size() >= longest) break;
    if (letter == U'%') {
      plain += words.contains("%%") ? "%%%" : "%";
    } else if (letter == U'\n' || letter > last_escapable) {
      plain += letter == U'\n' ? ' ' : '?';
    } else if (letter > U'~' || letter == U'\\' || letter == U'^') {
      plain += text("\\U+{:04X}", static_cast<unsigned>(letter));
    } else {
      plain += static_cast<char>(letter);
    }
  }
  return plain;
}

class DxfWriter {
 public:
  /// Sizes on paper are drawn as they would be at this many metres to a millimetre.
  DxfWriter(double m_per_mm, Units units) : m_per_mm_(m_per_mm), units_(units) {}

  void add_header(const Bounds& bounds) {
    open("HEADER");
    put(variable, "$ACADVER").put(content, "AC1009").put(variable, "$INSUNITS").put(flags, code_of(units_));
    put(variable, "$MEASUREMENT").put(flags, units_ == Units::metric ? 1 : 0);
    put(variable, "$EXTMIN").put(x, bounds.low, 0).put(variable, "$EXTMAX").put(x, bounds.high, 0);
    put(entity, "ENDSEC");
  }

  void add_layers(const std::set<Layer>& layers) {
    open("TABLES");
    put(entity, "TABLE").put(name, "LAYER").put(flags, static_cast<int>(layers.size()));
    for (const Layer kind : layers) {
      put(entity, "LAYER").put(name, name_of(kind)).put(flags, 0).put(colour, colour_of(kind));
      put(line_type, "CONTINUOUS");
    }
    put(entity, "ENDTAB").put(entity, "ENDSEC");
  }

  void add_entities(std::span<const Shape> shapes) {
    open("ENTITIES");
    for (const Shape& shape : shapes) {
      if (shape.form == Form::dot) {
        start("CIRCLE", shape).put(x, shape.points.front(), depth_m(shape, 0)).put(size, size_m(shape) / 2);
      } else if (shape.form == Form::label) {
        add_text(shape);
      } else {
        add_polyline(shape);
      }
    }
    put(entity, "ENDSEC").put(entity, "EOF");
  }

  [[nodiscard]] const std::string& written() const { return written_; }

 private:
  DxfWriter& put(int code, std::string_view value) {
    written_ += text("{:3}\r\n{}\r\n", code, value);
    return *this;
  }
  DxfWriter& put(int code, int value) { return put(code, text("{}", value)); }
  DxfWriter& put(int code, double length_m) {
    return put(code, text("{:.4f}", length_m * long_unit(units_).per_metre));
  }
  DxfWriter& put(int code, PlanPoint point, double depth_m) {
    constexpr int next_axis = 10;
    return put(code, point.x_m).put(code + next_axis, point.y_m).put(code + 2 * next_axis, 0 - depth_m);
  }
  void open(std::string_view section) { put(entity, "SECTION").put(name, section); }
  DxfWriter& start(std::string_view type, const Shape& shape) {
    return put(entity, type).put(layer, name_of(shape.layer));
  }
  [[nodiscard]] double size_m(const Shape& shape) const {
    return shape.size_m > 0 ? shape.size_m : shape.size_mm * m_per_mm_;
  }
  [[nodiscard]] static double depth_m(const Shape& shape, std::size_t point) {
    return shape.depths_m.empty() ? 0 : shape.depths_m[point];
  }

  void add_text(const Shape& shape) {
    // The format sizes text by its capitals.
    constexpr double capital_share = 0.7;
    start("TEXT", shape).put(x, shape.points.front(), 0).put(size, capital_share * size_m(shape));
    put(content, escaped(shape.words));
    if (shape.align == Align::centre) put(alignment, 1).put(second_x, shape.points.front(), 0);
  }

  void add_polyline(const Shape& shape) {
    const bool spatial = !shape.depths_m.empty();
    start("POLYLINE", shape).put(vertices_follow, 1).put(x, {}, 0);
    put(flags, spatial ? spatial_polyline_flag : shape.form == Form::area ? closed_flag : 0);
    if (shape.size_m > 0) put(size, shape.size_m).put(end_width, shape.size_m);
    for (std::size_t point = 0; point < shape.points.size(); ++point) {
      start("VERTEX", shape).put(x, shape.points[point], depth_m(shape, point));
      put(flags, spatial ? spatial_vertex_flag : 0);
    }
    start("SEQEND", shape);
  }

  double m_per_mm_;
  Units units_;
  std::string written_;
};

}  // namespace

std::string dxf_of(const Drawing& plan, Units units) {
  constexpr double paper_diagonal_mm = 240;
  const double m_per_mm = length(plan.bounds.size()) / paper_diagonal_mm;
  std::vector<Shape> shapes;
  std::ranges::copy_if(plan.shapes, std::back_inserter(shapes), [](const Shape& shape) {
    return shape.form != Form::picture && shape.layer != Layer::unsurveyed && shape.layer != Layer::shading;
  });
  std::vector<std::string> notes = plan.limits;
  notes.front() =
      "Not seen is not absent. Only the strips on layer SURVEYED were surveyed; paths between lines are inferred.";
  notes.push_back(text("One drawing unit is {}; z is minus the depth to the top.", long_unit(units).one));
  notes.push_back(text("North is {:g} degrees clockwise from the y axis.", wrapped_deg(plan.north_deg.value_or(0))));
  PlanPoint at = plan.bounds.low;
  for (const std::string& note : notes) {
    at.y_m -= 2 * label_mm * m_per_mm;
    shapes.push_back(label(Layer::sheet, {}, at, note));
  }
  std::set<Layer> layers;
  for (const Shape& shape : shapes) layers.insert(shape.layer);

  DxfWriter writer(m_per_mm, units);
  writer.add_header({at, plan.bounds.high});
  writer.add_layers(layers);
  writer.add_entities(shapes);
  return writer.written();
}

}  // namespace rootecho::report
