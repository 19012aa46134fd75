#pragma once

#include <coroutine>
#include <optional>
#include <utility>

namespace rootecho {

/// A coroutine that strings requests together. It starts at once and can be polled or awaited.
/// Dropping it abandons the work. Take arguments by value unless they outlive it.
template <class Value>
class [[nodiscard]] Task {
 public:
  struct promise_type {  // NOLINT(readability-identifier-naming): the language fixes this name
    std::optional<Value> value;
    std::coroutine_handle<> waiting = std::noop_coroutine();

    struct ResumeWaiting : std::suspend_always {
      std::coroutine_handle<> await_suspend(std::coroutine_handle<promise_type> done) noexcept {
        return done.promise().waiting;
      }
    };
    Task get_return_object() { return Task(std::coroutine_handle<promise_type>::from_promise(*this)); }
    std::suspend_never initial_suspend() noexcept { return {}; }
    ResumeWaiting final_suspend() noexcept { return {}; }
    void return_value(Value result) { value = std::move(result); }
    void unhandled_exception() { throw; }
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Task& operator=(Task other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Task() {
    if (handle_) handle_.destroy();
  }

  [[nodiscard]] bool ready() const { return handle_.promise().value.has_value(); }
  /// Once, when ready.
  [[nodiscard]] Value take() { return std::move(*handle_.promise().value); }

  [[nodiscard]] bool await_ready() const { return ready(); }
  void await_suspend(std::coroutine_handle<> waiting) { handle_.promise().waiting = waiting; }
  [[nodiscard]] Value await_resume() { return take(); }

 private:
  explicit Task(std::coroutine_handle<promise_type> handle) : handle_(handle) {}
  std::coroutine_handle<promise_type> handle_;
};

}  // namespace rootecho
