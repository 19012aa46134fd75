#pragma once

#include <coroutine>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "radargram/error.hpp"

namespace rootecho {

/// Interactive requests have a worker to themselves, so they must be short. Others share the pool, in order.
enum class Urgency { interactive, normal, idle };

struct Route {
  Urgency urgency = Urgency::normal;
  /// Requests with the same affinity go to the same worker where they can, to find its caches warm.
  std::string affinity;
};

/// A request on its way, as bytes.
struct Exchange {
  int ticket = 0;
  double progress = 0;
  std::optional<Result<std::string>> outcome;
  std::coroutine_handle<> waiting;

  void finish(Result<std::string> reply) {
    outcome = std::move(reply);
    if (waiting) std::exchange(waiting, {}).resume();
  }
};

/// Carries requests to the engine: through the scheduler, or straight to it in tests.
class Transport {
 public:
  virtual ~Transport() = default;
  [[nodiscard]] virtual std::shared_ptr<Exchange> send(std::string_view name, std::string request,
                                                       const Route& route) = 0;
  /// Takes a request out of the queue. One that is running finishes unheard, unless `interrupt` replaces its worker.
  virtual void withdraw(int ticket, bool interrupt) = 0;
  /// How many requests can run at once.
  [[nodiscard]] virtual int workers() const = 0;
};

}  // namespace rootecho
