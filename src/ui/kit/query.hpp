#pragma once

#include <optional>
#include <string>
#include <utility>

#include "project/pending.hpp"

namespace rootecho::ui {

/// Keeps a reply up to date with a request that a view states every frame.
/// One request is in flight at a time, and the last reply stays until the next arrives.
template <class Request>
class Query {
 public:
  using Reply = Request::Reply;

  /// Returns the last reply, which may be to an earlier request; null before the first, and after an error.
  const Reply* update(Transport& transport, const Request& request, const Route& route = {}) {
    poll();
    wanted_ = to_wire(request);
    if (!pending_ && asked_ != wanted_) {
      asked_ = wanted_;
      pending_ = ask(transport, request, route);
    }
    return reply();
  }

  [[nodiscard]] const Reply* reply() const { return outcome_ && *outcome_ ? &**outcome_ : nullptr; }
  [[nodiscard]] const Error* error() const { return outcome_ && !*outcome_ ? &outcome_->error() : nullptr; }
  /// While false, the reply or error is that of the latest request.
  [[nodiscard]] bool busy() const { return pending_.has_value(); }
  [[nodiscard]] double progress() const { return pending_ ? pending_->progress() : 0; }
  /// True once for each new reply: the moment to make an image of it.
  [[nodiscard]] bool take_news() { return std::exchange(news_, false) && reply() != nullptr; }

  /// The error is then `cancelled`, until the request changes or `reset` is called.
  void cancel() {
    if (pending_) pending_->cancel();
    asked_ = wanted_;
  }
  /// Forgets the reply and asks again: for when the subject changes, and the old reply would mislead.
  void reset() { *this = {}; }

 private:
  void poll() {
    if (!pending_ || !pending_->ready()) return;
    outcome_ = pending_->take();
    pending_.reset();
    news_ = true;
  }

  std::string wanted_;
  std::optional<std::string> asked_;
  std::optional<Pending<Reply>> pending_;
  std::optional<Result<Reply>> outcome_;
  bool news_ = false;
};

}  // namespace rootecho::ui
