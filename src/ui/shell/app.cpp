#include "ui/shell/app.hpp"

#include <algorithm>
#include <cmath>

#include "ui/graphics/image.hpp"
#include "ui/kit/format.hpp"
#include "ui/platform/controls.hpp"
#include "ui/platform/page.hpp"
#include "ui/platform/window.hpp"
#include "ui/shell/chrome.hpp"
#include "ui/shell/opening.hpp"

namespace rootecho::ui {
namespace {

/// Large type fills a projector's screen as the usual type fills a small one.
float large_type_zoom() {
  constexpr float least_zoom = 1.3F;
  const ImVec2 growth = page::fit_canvas().css_pixels / ImVec2(1120, 620);
  return std::max(least_zoom, std::min(growth.x, growth.y));
}

/// Runs `draw` in one window that fills the display.
void fill_display(const char* name, const std::function<void(const ImRect&)>& draw) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(size);
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                   ImGuiWindowFlags_NoBringToFrontOnFocus);
  draw({{0, 0}, size});
  ImGui::End();
}

}  // namespace

App::App(Transport& transport) : engine(transport) {
  for (const ViewEntry& entry : Registered<ViewEntry>::all()) views_.push_back({entry, entry.make()});
  std::ranges::stable_sort(views_, {}, [](const PlacedView& placed) { return placed.entry.order; });
}

void App::edit(const std::function<void(Project&)>& change, const std::string& gesture) {
  if (!draft_) draft_ = project();
  change(*draft_);
  draft_gesture_ = gesture;
  if (!drawing_) history.commit(*std::exchange(draft_, {}), gesture);
  page::request_frame();
}

void App::edit_line(int line_id, const std::function<void(Line&)>& change, const std::string& gesture) {
  const auto change_line = [&](Project& changed) {
    if (Line* found = find_line(changed, line_id)) change(*found);
  };
  edit(change_line, gesture);
}

const Target* App::selected_target() const {
  const Findings* found = findings();
  if (found == nullptr || found->targets.empty() || !place.selected) return nullptr;
  // A new recipe or the waveform fit moves an apex a little, but not out of its box.
  const auto distance = [&](const Target& target) {
    constexpr double least_cells = 8;
    return std::hypot(
        (target.apex.trace - place.selected->trace) / std::max(least_cells, (target.box.right - target.box.left) / 3),
        (target.apex.sample - place.selected->sample) /
            std::max(least_cells, (target.box.bottom - target.box.top) / 2));
  };
  const Target& nearest = *std::ranges::min_element(found->targets, {}, distance);
  return distance(nearest) <= 1 ? &nearest : nullptr;
}

void App::select(int line_id, std::optional<GridPoint> apex) {
  if (line_id != place.line_id) place.view.reset();
  place.line_id = line_id;
  place.selected = apex;
  page::request_frame();
}

void App::tell(Tone tone, std::string words) {
  std::erase_if(messages, [&](const Message& message) { return message.words == words; });
  messages.push_back({tone, std::move(words)});
  page::request_frame();
}

void App::tell(const Error& error) {
  if (error.kind != ErrorKind::cancelled)
    tell(Tone::error, in_units(error.file.empty() ? sentence(error.cause) : error.message(), project().units));
}

void App::run(std::string label, Job job) {
  jobs.push_back({std::move(label), std::move(job)});
  page::request_frame();
}

void App::report_progress(std::string_view label, double fraction) {
  const auto running = std::ranges::find(jobs, label, &RunningJob::label);
  if (running != jobs.end()) running->progress = fraction;
}

void App::open(std::vector<FileRef> files) {
  for (const bool first : {true, false}) {
    for (const PlacedView& placed : views_) {
      const bool is_showing = placed.entry.slot == Slot::workspace && placed.entry.name == place.workspace;
      const bool goes_first = is_showing || placed.entry.order < 0;
      if (goes_first == first && !files.empty()) placed.view->take_files(*this, files);
    }
  }
  if (!files.empty()) open_lines(*this, std::move(files));
}

void App::save_picture(std::string file_name, ImVec2 size, std::function<void(const ImRect&)> draw) {
  picture_to_save_ = [file_name = std::move(file_name), size, draw = std::move(draw)] {
    use_theme(true);
    window::save_frame(file_name, size, [&] { fill_display("picture", draw); });
    controls::discard_frame();
  };
  page::request_frame();
}

std::vector<const PlacedView*> App::views(Slot slot) const {
  std::vector<const PlacedView*> found;
  for (const PlacedView& placed : views_) {
    if (placed.entry.slot == slot) found.push_back(&placed);
  }
  return found;
}

void App::draw_views(Slot slot) {
  for (const PlacedView* placed : views(slot)) {
    const Scope scope(placed->entry.name);
    placed->view->draw(*this);
  }
}

void App::update() {
  jobs.remove_if([&](RunningJob& running) {
    if (!running.job.ready()) return false;
    if (const auto outcome = running.job.take(); !outcome) tell(outcome.error());
    return true;
  });
  for (const PlacedView& placed : views_) placed.view->update(*this);
  if (line() == nullptr && !project().lines.empty()) select(project().lines.front().id);
  analysis.update(engine, history, place.line_id);
}

void App::draw() {
  if (ImGui::IsMouseClicked(0)) history.end_gesture();
  drawing_ = true;
  fill_display("page", [&](const ImRect& area) { draw_chrome(*this, area); });
  drawing_ = false;
  if (draft_) history.commit(*std::exchange(draft_, {}), draft_gesture_);
}

bool App::frame() {
  if (picture_to_save_) std::exchange(picture_to_save_, {})();
  update();
  const std::uint64_t revision = history.revision();
  use_theme(place.light_theme);
  window::set_zoom(place.large_type ? large_type_zoom() : 1);
  const bool had_input = window::draw_frame([&] { draw(); });
  delete_dropped_textures();
  return controls::end_frame() || had_input || history.revision() != revision;
}

}  // namespace rootecho::ui
