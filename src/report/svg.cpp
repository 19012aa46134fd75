#include "radargram/text.hpp"
#include "report/map_files.hpp"
#include "report/markup.hpp"

namespace rootecho::report {
namespace {

std::string millimetres(double value) { return text("{:.2f}", value); }
std::string colour(Paint paint) { return text("#{:02x}{:02x}{:02x}", paint.red, paint.green, paint.blue); }

void add_outline(pugi::xml_node group, const Shape& shape) {
  const bool filled = shape.form == Form::area;
  const pugi::xml_node element = add_element(group, filled ? "polygon" : "polyline");
  std::string points;
  for (const auto [x, y] : shape.points) points += text("{:.2f},{:.2f} ", x, y);
  set(element, "points", points);
  set(element, filled ? "fill" : "stroke", colour(shape.paint));
  if (!filled) set(element, "stroke-width", millimetres(shape.size_mm));
}

void add_dot(pugi::xml_node group, const Shape& shape) {
  const pugi::xml_node element = add_element(group, "circle");
  set(element, "cx", millimetres(shape.points.front().x_m));
  set(element, "cy", millimetres(shape.points.front().y_m));
  set(element, "r", millimetres(shape.size_mm / 2));
  set(element, "fill", colour(shape.paint));
}

void add_label(pugi::xml_node group, const Shape& shape) {
  const pugi::xml_node element = add_element(group, "text", shape.words);
  set(element, "x", millimetres(shape.points.front().x_m));
  set(element, "y", millimetres(shape.points.front().y_m + baseline_share * shape.size_mm));
  set(element, "font-size", millimetres(shape.size_mm));
  set(element, "fill", colour(shape.paint));
  if (shape.align == Align::centre) set(element, "text-anchor", "middle");
}

void add_picture(pugi::xml_node group, const Shape& shape) {
  const PlanPoint corner = shape.points[0], across = shape.points[1] - corner, down = shape.points[2] - corner;
  const pugi::xml_node element = add_element(group, "image");
  set(element, "width", "1");
  set(element, "height", "1");
  set(element, "preserveAspectRatio", "none");
  set(element, "opacity", text("{:.2f}", shape.paint.alpha / 255.0));
  set(element, "transform",
      text("matrix({:.3f} {:.3f} {:.3f} {:.3f} {:.3f} {:.3f})", across.x_m, across.y_m, down.x_m, down.y_m, corner.x_m,
           corner.y_m));
  set(element, "href", data_address(shape.picture));
}

}  // namespace

void add_svg(pugi::xml_node parent, const Sheet& sheet) {
  const pugi::xml_node svg = add_element(parent, "svg");
  set(svg, "xmlns", "http://www.w3.org/2000/svg");
  set(svg, "width", text("{:g}mm", sheet.width_mm));
  set(svg, "height", text("{:g}mm", sheet.height_mm));
  set(svg, "viewBox", text("0 0 {:g} {:g}", sheet.width_mm, sheet.height_mm));
  set(svg, "font-family", "Inter, Helvetica, Arial, sans-serif");
  set(svg, "fill", "none");
  set(svg, "stroke-linejoin", "round");
  add_element(svg, "title", sheet.title);
  const pugi::xml_node paper = add_element(svg, "rect");
  set(paper, "width", "100%");
  set(paper, "height", "100%");
  set(paper, "fill", "#fff");
  for (const Shape& shape : sheet.shapes) {
    switch (shape.form) {
      case Form::stroke:
      case Form::area:
        add_outline(svg, shape);
        break;
      case Form::dot:
        add_dot(svg, shape);
        break;
      case Form::label:
        add_label(svg, shape);
        break;
      case Form::picture:
        add_picture(svg, shape);
        break;
    }
  }
}

std::string svg_of(const Sheet& sheet) {
  pugi::xml_document document;
  add_svg(document, sheet);
  return text_of(document, pugi::format_indent);
}

}  // namespace rootecho::report
