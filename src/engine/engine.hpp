#pragma once

#include <functional>
#include <utility>

#include "engine/cache.hpp"
#include "engine/host.hpp"
#include "project/registry.hpp"
#include "project/timings.hpp"
#include "project/wire.hpp"

namespace rootecho::engine {

/// Answers requests. It holds only caches, so any engine gives the same reply.
class Engine {
 public:
  Engine(Host& host, std::size_t cache_bytes) : host_(host), cache_(cache_bytes) {}

  /// Takes and gives wire bytes. Passes on the host's Suspended.
  [[nodiscard]] Result<std::string> answer(std::string_view name, std::string request);

  [[nodiscard]] Host& host() { return host_; }

  /// Counts the caller's scope towards a stage of `--timings`. Stages should not nest.
  [[nodiscard]] StageTimer timed(const std::string& stage) { return {timings_, stage}; }
  [[nodiscard]] Timings take_timings() { return std::exchange(timings_, {}); }

  /// The value that `make` gave for this key, which must hold all that it depends on: `to_wire(...)`.
  /// Each place that calls this has keys of its own. `weigh` gives a value's size in bytes.
  template <class Value, class Make, class Weigh>
  [[nodiscard]] Result<std::shared_ptr<const Value>> cached(std::string key, Make make, Weigh weigh) {
    static char place = 0;
    key += to_wire(reinterpret_cast<std::uintptr_t>(&place));
    if (auto found = cache_.find(key)) return std::static_pointer_cast<const Value>(std::move(found));
    Result<Value> made = make();
    if (!made) return failure(made);
    auto value = std::make_shared<const Value>(std::move(*made));
    cache_.insert(std::move(key), value, weigh(*value));
    return value;
  }

 private:
  Host& host_;
  Cache cache_;
  Timings timings_;
};

struct Handler {
  std::string_view name;
  std::function<Result<std::string>(Engine&, std::string)> answer;
};

/// `const auto registered = handles(function);` in any file of this folder makes the engine answer a request.
template <class Request>
[[nodiscard]] Registered<Handler> handles(Result<typename Request::Reply> (*function)(Engine&, const Request&)) {
  return Registered<Handler>(
      {Request::name, [function](Engine& engine, std::string request) {
         return function(engine, from_wire<Request>(std::move(request))).transform(to_wire<typename Request::Reply>);
       }});
}

}  // namespace rootecho::engine
