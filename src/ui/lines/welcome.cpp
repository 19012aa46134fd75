#include "ui/lines/welcome.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "ui/kit/buttons.hpp"
#include "ui/platform/page.hpp"
#include "ui/shell/chrome.hpp"
#include "ui/shell/opening.hpp"

namespace rootecho::ui {
namespace {

Job open_bundled_line(App& app, std::string name, double antenna_separation_m) {
  for (const Line& line : app.project().lines) {
    if (line.files.main.path != name) continue;
    app.select(line.id);
    app.place.workspace = "Lines";
    co_return Result<void>();
  }
  auto files = co_await page::fetch_assets({"samples/" + name});
  if (!files) co_return failure(files);
  open_lines(app, std::move(*files), {.antenna_separation_m = antenna_separation_m});
  co_return Result<void>();
}

std::function<void(App&)> bundled_line(const char* name, double antenna_separation_m) {
  return [=](App& app) { app.run("Loading the sample", open_bundled_line(app, name, antenna_separation_m)); };
}

const Registered<Sample> three_roots{
    {"Three roots", "Simulated, 900 MHz, at three depths", "activity", 10, bundled_line("three-depths.DZT", 0.005)}};
const Registered<Sample> test_trench{
    {"Test trench", "Simulated, 900 MHz, thick to thin", "shovel", 11, bundled_line("trench-diameters.DZT", 0.06)}};
const Registered<Sample> uneven_soil{
    {"Uneven soil", "Simulated, 900 MHz, with noise", "waves", 12, bundled_line("mixed-1.DZT", 0.06)}};

/// The ground in section: roots, and the echoes that they give.
void paint_ground(const ImRect& area) {
  struct Root {
    float across;
    float depth;
    float radius;
  };
  constexpr std::array roots{Root{0.2F, 0.42F, 6}, Root{0.52F, 0.2F, 9}, Root{0.8F, 0.52F, 7}};
  constexpr int echoes = 4, half_points = 40;
  const Clip clip(inset(area, 0, -2));
  canvas().AddRectFilledMultiColor(area.Min, area.Max, faded(theme().accent, 0.08F), faded(theme().accent, 0.08F), 0,
                                   0);
  canvas().AddLine(area.Min, area.GetTR(), faded(theme().accent, 0.5F), 1.5F);
  for (const Root& root : roots) {
    const float x = std::lerp(area.Min.x, area.Max.x, root.across), depth = root.depth * area.GetHeight();
    for (int echo = 0; echo < echoes; ++echo) {
      for (int index = -half_points; index <= half_points; ++index) {
        const float offset = 1.6F * area.GetHeight() * index / half_points;
        canvas().PathLineTo({x + offset, area.Min.y + std::hypot(0.8F * offset, depth) - 9.0F * echo});
      }
      canvas().PathStroke(faded(theme().accent, 0.8F / (1 + 2.5F * echo)), 0, echo == 0 ? 2 : 1.4F);
    }
    canvas().AddCircleFilled({x, area.Min.y + depth + root.radius + 4}, root.radius, theme().warning);
  }
  const ImU32 clear = faded(theme().background, 0), solid = theme().background;
  canvas().AddRectFilledMultiColor({area.Min.x, area.Max.y - area.GetHeight() * 0.4F}, area.Max + ImVec2(0, 2), clear,
                                   clear, solid, solid);
}

void draw_samples(App& app) {
  constexpr float least_card_width = 380;
  const int columns = std::max(1, static_cast<int>(available().GetWidth() / least_card_width));
  const float width = share(columns);
  int index = 0;
  for (const Sample& sample : samples()) {
    if (index++ % columns != 0) same_line();
    if (list_item(sample.title, {.detail = sample.description, .icon = sample.icon, .raised = true, .width = width})) {
      sample.open(app);
    }
  }
}

}  // namespace

void draw_welcome(App& app, const ImRect& area) {
  constexpr float widest = 920, usual_height = 620;
  const ImVec2 margin(std::max(padding + 6, (area.GetWidth() - widest) / 2),
                      std::max(2 * padding, (area.GetHeight() - usual_height) / 2.5F));
  const Panel panel("welcome", area, {.margin = ImTrunc(margin)});
  paragraph("See what lies under the line", {area.GetWidth() > 600 ? 36 : title_type, 0, true});
  paragraph(
      "Open a ground-penetrating radar file to find its roots, pipes and bars, each with a depth and a size. "
      "Your files never leave this device.",
      {heading_type - 1, theme().muted});
  space(2 * gap);
  if (auto files = file_button("Open files", Pick::files, {"file-plus", Look::primary})) app.open(std::move(*files));
  same_line();
  if (auto files = file_button("Open folder", Pick::folder, {"folder-open"})) app.open(std::move(*files));
  note(
      "Or drop files, folders or zips here: GSSI, MALÅ, Sensors & Software, IDS, ImpulseRadar, SEG-Y, gprMax, "
      "pictures.");
  space(2 * gap);
  paint_ground(reserve(std::clamp(area.GetHeight() * 0.22F, 110.0F, 220.0F)));
  section("Try a sample");
  draw_samples(app);
}

}  // namespace rootecho::ui
