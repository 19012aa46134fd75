#include "project/history.hpp"

#include <utility>

#include "project/wire.hpp"

namespace rootecho {

void History::commit(Project changed, const std::string& gesture) {
  constexpr std::size_t undo_depth = 200;
  if (to_wire(changed) == to_wire(current_)) return;
  if (gesture.empty() || gesture != gesture_) earlier_.push_back(std::move(current_));
  if (earlier_.size() > undo_depth) earlier_.pop_front();
  current_ = std::move(changed);
  undone_.clear();
  gesture_ = gesture;
  ++revision_;
}

void History::reset(Project opened) {
  current_ = std::move(opened);
  earlier_.clear();
  undone_.clear();
  end_gesture();
  ++revision_;
}

void History::step(std::deque<Project>& from, std::deque<Project>& to) {
  if (from.empty()) return;
  to.push_back(std::exchange(current_, std::move(from.back())));
  from.pop_back();
  end_gesture();
  ++revision_;
}

}  // namespace rootecho
