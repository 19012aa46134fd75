#pragma once

#include <map>

#include <emscripten/val.h>

#include "project/script_values.hpp"
#include "project/transport.hpp"

namespace rootecho {

/// Sends requests through web/engine/scheduler.js; for the WASM entry points only.
/// They pass on what the scheduler's listener hears to `finished` and `progressed`.
class ScriptTransport final : public Transport {
 public:
  explicit ScriptTransport(emscripten::val scheduler) : scheduler_(std::move(scheduler)) {}

  std::shared_ptr<Exchange> send(std::string_view name, std::string request, const Route& route) override {
    const int ticket = scheduler_.call<int>("send", std::string(name), copy_of(request),
                                            std::string(magic_enum::enum_name(route.urgency)), route.affinity);
    return open_[ticket] = std::make_shared<Exchange>(Exchange{.ticket = ticket});
  }

  void withdraw(int ticket, bool interrupt) override {
    open_.erase(ticket);
    scheduler_.call<void>("withdraw", ticket, interrupt);
  }

  [[nodiscard]] int workers() const override { return scheduler_["workers"].as<int>(); }

  void finished(int ticket, const emscripten::val& outcome) {
    if (const auto entry = open_.extract(ticket)) entry.mapped()->finish(result_from(outcome));
  }

  void progressed(int ticket, double fraction) {
    if (const auto entry = open_.find(ticket); entry != open_.end()) entry->second->progress = fraction;
  }

 private:
  emscripten::val scheduler_;
  std::map<int, std::shared_ptr<Exchange>> open_;
};

}  // namespace rootecho
