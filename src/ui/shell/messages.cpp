#include <algorithm>

#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/platform/page.hpp"
#include "ui/shell/chrome.hpp"

namespace rootecho::ui {
namespace {

constexpr float widest = 480;
constexpr double reading_time_s = 6;
constexpr std::size_t most_shown = 3;

void drop_expired(std::vector<Message>& messages) {
  for (Message& message : messages) {
    if (message.expires_s || message.tone == Tone::warning || message.tone == Tone::error) continue;
    message.expires_s = ImGui::GetTime() + reading_time_s;
    page::request_frame(reading_time_s + 0.1);
  }
  std::erase_if(messages,
                [](const Message& message) { return message.expires_s && message.expires_s < ImGui::GetTime(); });
}

/// True when it is dismissed.
bool draw_message(const Message& message) {
  const Scope scope(message.words);
  notice(message.tone, message.words, available().GetWidth() - touch_size - gap / 2);
  same_line(gap / 2);
  return icon_button("Dismiss", "x");
}

}  // namespace

void draw_messages(App& app) {
  drop_expired(app.messages);
  if (app.messages.empty() && app.jobs.empty()) return;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({screen.x / 2, screen.y - padding}, ImGuiCond_Always, align::bottom);
  ImGui::SetNextWindowSize({std::min(widest, screen.x - 2 * padding), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {gap, gap});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, rounding + gap / 2);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::PushStyleColor(ImGuiCol_WindowBg, theme().panel);
  ImGui::Begin("messages", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(3);
  controls::cover(ImGui::GetCurrentWindow()->Rect());

  for (std::size_t index = 0; index < std::min(app.messages.size(), most_shown); ++index) {
    if (draw_message(app.messages[index])) app.messages.erase(app.messages.begin() + index);
  }
  if (app.messages.size() > most_shown && button(text("Dismiss all {}", app.messages.size()), {.width = full_width})) {
    app.messages.clear();
  }
  ImGui::Indent(gap);
  int number = 0;
  app.jobs.remove_if([&](const RunningJob& running) {
    const Scope scope(++number);
    return progress(running.label, running.progress);
  });
  ImGui::End();
}

}  // namespace rootecho::ui
