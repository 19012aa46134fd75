#pragma once

#include "project/transport.hpp"
#include "project/wire.hpp"

namespace rootecho {

/// The reply to a request that has been sent. Poll it from a view, or `co_await` it in a Task.
/// Dropping it withdraws the request.
template <class Reply>
class Pending {
 public:
  Pending(Transport& transport, std::shared_ptr<Exchange> exchange)
      : transport_(&transport), exchange_(std::move(exchange)) {}
  Pending(Pending&&) noexcept = default;
  Pending& operator=(Pending other) noexcept {
    std::swap(transport_, other.transport_);
    std::swap(exchange_, other.exchange_);
    return *this;
  }
  ~Pending() {
    if (!exchange_ || ready()) return;
    exchange_->waiting = {};
    transport_->withdraw(exchange_->ticket, false);
  }

  [[nodiscard]] bool ready() const { return exchange_->outcome.has_value(); }
  /// From 0 to 1.
  [[nodiscard]] double progress() const { return exchange_->progress; }

  /// Once, when ready.
  [[nodiscard]] Result<Reply> take() { return std::move(*exchange_->outcome).transform(from_wire<Reply>); }

  /// Stops the work now; the reply becomes a `cancelled` error.
  void cancel() {
    if (ready()) return;
    transport_->withdraw(exchange_->ticket, true);
    std::shared_ptr(exchange_)->finish(failure(ErrorKind::cancelled, "cancelled."));
  }

  [[nodiscard]] bool await_ready() const { return ready(); }
  void await_suspend(std::coroutine_handle<> waiting) { exchange_->waiting = waiting; }
  [[nodiscard]] Result<Reply> await_resume() { return take(); }

 private:
  Transport* transport_;
  std::shared_ptr<Exchange> exchange_;
};

/// Sends a request now. A request is a plain struct with a `name` and a `Reply`; see requests/.
template <class Request>
[[nodiscard]] Pending<typename Request::Reply> ask(Transport& transport, const Request& request,
                                                   const Route& route = {}) {
  return {transport, transport.send(Request::name, to_wire(request), route)};
}

}  // namespace rootecho
