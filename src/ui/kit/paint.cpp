#include "ui/kit/paint.hpp"

#include <algorithm>
#include <string>

#include "ui/kit/fonts.hpp"

namespace rootecho::ui {
namespace {

/// ImGui sizes a font by its line, and CSS by its em; this is their ratio for Inter.
constexpr float line_per_em = 1.21F;

float line_height(const Type& type) { return ImTrunc(type.size * line_per_em + 0.5F); }

}  // namespace

ImVec2 measure(std::string_view words, const Type& type) {
  if (words.empty()) return {0, line_height(type)};
  return text_font(type.bold)->CalcTextSizeA(line_height(type), FLT_MAX, 0, words.data(), words.data() + words.size());
}

std::size_t fitting_length(std::string_view words, const Type& type, float width) {
  if (words.empty()) return 0;
  const char* start = &words.front();
  return text_font(type.bold)->CalcWordWrapPosition(line_height(type), start, start + words.size(), width) - start;
}

void paint_text(ImVec2 anchor, std::string_view words, const Type& type, ImVec2 alignment) {
  if (words.empty()) return;
  const ImVec2 corner = anchor - measure(words, type) * alignment + ImVec2(0.5F, 0.5F);
  canvas().AddText(text_font(type.bold), line_height(type), corner, type.colour != 0 ? type.colour : theme().text,
                   words.data(), words.data() + words.size());
}

void paint_text(const ImRect& area, std::string_view words, const Type& type, ImVec2 alignment) {
  const ImVec2 anchor = ImLerp(area.Min, area.Max, alignment);
  if (measure(words, type).x <= area.GetWidth() + 1 || words.empty()) {
    paint_text(anchor, words, type, alignment);
    return;
  }
  const char* end = nullptr;
  text_font(type.bold)->CalcTextSizeA(line_height(type), std::max(0.0F, area.GetWidth() - measure("…", type).x), 0,
                                      words.data(), words.data() + words.size(), &end);
  paint_text(anchor, std::string(words.substr(0, end - &words.front())) + "…", type, alignment);
}

void paint_icon(ImVec2 centre, std::string_view icon, ImU32 colour, float size) {
  char bytes[5];
  ImTextCharToUtf8(bytes, icon_code(icon));
  canvas().AddText(icon_font(), size, centre - ImVec2(size - 1, size - 1) / 2, colour, bytes);
}

void fill(const ImRect& area, ImU32 colour, float radius) {
  canvas().AddRectFilled(area.Min, area.Max, colour, radius);
}

void outline(const ImRect& area, ImU32 colour, float radius, float thickness) {
  canvas().AddRect(area.Min, area.Max, colour, radius, 0, thickness);
}

ImRect paint_tag(ImVec2 anchor, std::string_view words, ImVec2 alignment, ImU32 plate, ImU32 ink) {
  const Type type{small_type, ink, true};
  const ImVec2 size = measure(words, type) + ImVec2(14, 7);
  const ImRect area(anchor - size * alignment, anchor - size * alignment + size);
  fill(area, plate != 0 ? plate : faded(theme().panel, 0.9F), 7);
  paint_text(area.GetCenter(), words, type, align::centre);
  return area;
}

ImRect cut_left(ImRect& area, float width) {
  area.Min.x += width;
  return {area.Min.x - width, area.Min.y, area.Min.x, area.Max.y};
}

ImRect cut_right(ImRect& area, float width) {
  area.Max.x -= width;
  return {area.Max.x, area.Min.y, area.Max.x + width, area.Max.y};
}

ImRect cut_top(ImRect& area, float height) {
  area.Min.y += height;
  return {area.Min.x, area.Min.y - height, area.Max.x, area.Min.y};
}

ImRect cut_bottom(ImRect& area, float height) {
  area.Max.y -= height;
  return {area.Min.x, area.Max.y, area.Max.x, area.Max.y + height};
}

ImRect inset(ImRect area, float across, float down) {
  area.Expand(ImVec2(-across, -down));
  return area;
}

}  // namespace rootecho::ui
