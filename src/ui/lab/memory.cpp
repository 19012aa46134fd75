#include "ui/lab/memory.hpp"

#include "project/json.hpp"
#include "project/wire.hpp"
#include "ui/platform/page.hpp"

namespace rootecho::ui::lab {

template <class Memory>
Remembered<Memory>::Remembered(std::string name) : name_(std::move(name)) {
  Memory& memory = *this;
  if (!parse_json(page::recall(name_)).and_then([&](const Json& json) { return read_json(json, memory); })) memory = {};
  kept_ = to_wire(memory);
}

template <class Memory>
void Remembered<Memory>::keep() {
  const Memory& memory = *this;
  if (std::string now = to_wire(memory); now != kept_ && !ImGui::IsMouseDown(0)) {
    kept_ = std::move(now);
    page::remember(name_, json_text(as_json(memory)));
  }
}

template class Remembered<BuildMemory>;
template class Remembered<LessonMemory>;
template class Remembered<QuizMemory>;
template class Remembered<TabMemory>;

}  // namespace rootecho::ui::lab
