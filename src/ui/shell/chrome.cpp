#include "ui/shell/chrome.hpp"

#include <algorithm>
#include <cmath>

#include "ui/kit/buttons.hpp"

namespace rootecho::ui {
namespace {

/// Under these widths the bar drops its name and most labels, then puts the workspaces in a menu.
constexpr float labelled_width = 1120;
constexpr float tabbed_width = 740;
constexpr float bar_gap = 4;

void draw_brand(bool with_name) {
  paint_logo(reserve(touch_size, touch_size).GetCenter(), 32);
  same_line(bar_gap);
  if (!with_name) return;
  inline_text("RootEcho", {heading_type, 0, true});
  same_line(2 * padding);
}

void draw_workspace_tabs(App& app, bool labelled) {
  for (const PlacedView* placed : app.views(Slot::workspace)) {
    const ViewEntry& entry = placed->entry;
    const bool showing = entry.name == app.place.workspace;
    const ButtonStyle style{.icon = labelled ? entry.icon : "", .look = Look::quiet, .selected = showing};
    if (button(entry.name, style)) app.place.workspace = entry.name;
    same_line(bar_gap / 2);
  }
}

void draw_workspace_menu(App& app) {
  const Scope scope("workspaces");
  const bool pressed = button(app.place.workspace, {.icon = "chevron-down", .selected = true});
  if (const Popover menu{"Workspaces", pressed, 220}) {
    for (const PlacedView* placed : app.views(Slot::workspace)) {
      if (menu_item(placed->entry.name, placed->entry.icon)) app.place.workspace = placed->entry.name;
    }
  }
}

void draw_open_items(App& app) {
  if (auto files = file_button("Open files", Pick::files, {"file-plus", Look::menu})) app.open(std::move(*files));
  if (auto files = file_button("Open folder", Pick::folder, {"folder-open", Look::menu})) app.open(std::move(*files));
  if (!fold("Samples")) return;
  for (const Sample& sample : samples()) {
    if (menu_item(sample.title, sample.icon)) sample.open(app);
  }
}

void draw_main_items(App& app) {
  toggle("Sunlight theme", app.place.light_theme);
  toggle("Large type", app.place.large_type);
  if (Units units = app.project().units; segmented("Units", units, {"Metric", "Feet", "Inches"})) {
    app.edit([&](Project& project) { project.units = units; });
  }
  app.draw_views(Slot::main_menu);
}

/// A phone's bar has no room for Open and Redo, so they join the menu.
void draw_actions(App& app, ImRect room, bool labelled, bool compact) {
  const auto next = [&](std::string_view label, const ButtonStyle& style) {
    place_at(cut_right(room, button_width(label, style)).Min);
    cut_right(room, compact ? 0 : bar_gap);
    return button(label, style);
  };
  const auto icon = [](std::string_view name, bool enabled = true) {
    return ButtonStyle{.icon = name, .look = Look::quiet, .enabled = enabled, .icon_only = true};
  };
  if (const Popover menu{"Menu", next("Menu", icon("ellipsis"))}) {
    if (compact && menu_item("Redo", "redo-2", app.history.can_redo())) app.history.redo();
    if (compact) draw_open_items(app);
    draw_main_items(app);
  }
  if (const Popover menu{"Export", next("Export", labelled ? ButtonStyle{"download"} : icon("download"))}) {
    app.draw_views(Slot::export_menu);
  }
  if (!compact) {
    if (const Popover menu{"Open", next("Open", labelled ? ButtonStyle{"folder-open"} : icon("folder-open"))}) {
      draw_open_items(app);
    }
    if (next("Redo", icon("redo-2", app.history.can_redo()))) app.history.redo();
  }
  if (next("Undo", icon("undo-2", app.history.can_undo()))) app.history.undo();
  for (const PlacedView* placed : app.views(Slot::top_bar)) {
    const Scope scope(placed->entry.name);
    place_at(cut_right(room, touch_size).Min);
    placed->view->draw(app);
  }
}

void draw_top_bar(App& app, const ImRect& area) {
  const Panel bar("top bar", area, toolbar());
  const ImRect room = available();
  const bool labelled = area.GetWidth() >= labelled_width, compact = area.GetWidth() < tabbed_width;
  draw_brand(labelled);
  compact ? draw_workspace_menu(app) : draw_workspace_tabs(app, labelled);
  draw_actions(app, room, labelled, compact);
}

void follow_keys(App& app) {
  const ImGuiIO& io = ImGui::GetIO();
  if (!io.KeyCtrl && !io.KeySuper) return;
  if (ImGui::IsKeyPressed(ImGuiKey_Z, false)) io.KeyShift ? app.history.redo() : app.history.undo();
  if (ImGui::IsKeyPressed(ImGuiKey_Y, false)) app.history.redo();
}

}  // namespace

void draw_chrome(App& app, ImRect area) {
  follow_keys(app);
  const ImRect bar = cut_top(area, bar_height);
  fill(bar, theme().panel);
  fill(cut_top(area, 1), theme().line);
  draw_top_bar(app, bar);

  const auto workspaces = app.views(Slot::workspace);
  const auto named =
      std::ranges::find(workspaces, app.place.workspace, [](const PlacedView* placed) { return placed->entry.name; });
  const PlacedView& showing = named == workspaces.end() ? *workspaces.front() : **named;
  {
    const Panel panel(showing.entry.name, area, {.margin = {0, 0}, .scrolls = false});
    showing.view->draw(app);
  }
  draw_messages(app);
}

void paint_logo(ImVec2 centre, float size) {
  constexpr int half_points = 8;
  fill({centre - ImVec2(size, size) / 2, centre + ImVec2(size, size) / 2}, theme().accent, size * 0.28F);
  for (int index = -half_points; index <= half_points; ++index) {
    const float x = 0.31F * index / half_points;
    canvas().PathLineTo(centre + ImVec2(x, 1.9F * std::hypot(x, 0.13F) - 0.48F) * size);
  }
  canvas().PathStroke(theme().on_accent, 0, size * 0.085F);
  canvas().AddCircleFilled(centre + ImVec2(0, 0.14F) * size, size * 0.1F, theme().on_accent);
}

std::vector<Sample> samples() {
  std::vector<Sample> all = Registered<Sample>::all();
  std::ranges::stable_sort(all, {}, &Sample::order);
  return all;
}

}  // namespace rootecho::ui
