#pragma once

#include <optional>
#include <string>
#include <utility>

#include "project/task.hpp"
#include "radargram/error.hpp"

namespace rootecho::ui::lab {

/// A `Query` for work of several requests. When the key changes, the work in hand is abandoned and starts again.
template <class Value>
class Following {
 public:
  /// Null until the work for this very key has succeeded.
  template <class Start>
  const Value* update(std::string key, const Start& start) {
    if (key != key_) {
      key_ = std::move(key);
      outcome_.reset();
      task_ = start();
    }
    if (task_ && task_->ready()) outcome_ = std::exchange(task_, {})->take();
    return value();
  }

  [[nodiscard]] const Value* value() const { return outcome_ && *outcome_ ? &**outcome_ : nullptr; }
  [[nodiscard]] const Error* error() const { return outcome_ && !*outcome_ ? &outcome_->error() : nullptr; }
  [[nodiscard]] bool busy() const { return task_.has_value(); }

  /// Until the key changes.
  void cancel() {
    task_.reset();
    outcome_ = failure(ErrorKind::cancelled, "cancelled.");
  }
  void reset() { *this = {}; }

 private:
  std::optional<std::string> key_;
  std::optional<Task<Result<Value>>> task_;
  std::optional<Result<Value>> outcome_;
};

}  // namespace rootecho::ui::lab
