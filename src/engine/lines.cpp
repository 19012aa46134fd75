#include "engine/lines.hpp"

#include "engine/recordings.hpp"

namespace rootecho::engine {
namespace {

using process::Pipeline;
using process::Prepared;
using process::Preparer;

template <class Value>
Result<Value> naming_file(Result<Value> result, const LineRef& line) {
  if (!result) return failure(result, line.files.main.path);
  return result;
}

/// Shared by every recipe, so that tuning a step does not sample the file again.
Result<std::shared_ptr<const Pipeline>> raw_line(Engine& engine, const LineRef& line) {
  return engine.cached<Pipeline>(
      to_wire(line.files, line.channel, line.settings),
      [&] {
        return open_channel(engine, line).and_then([&](auto source) {
          return process::raw_pipeline(std::move(source), line.settings);
        });
      },
      std::mem_fn(&Pipeline::bytes));
}

Result<std::shared_ptr<const Preparer>> preparer(Engine& engine, const LineRef& line) {
  return engine.cached<Preparer>(
      to_wire(line),
      [&] {
        return raw_line(engine, line).and_then([&](const auto& raw) {
          return Preparer::make(*raw, line.recipe, line.settings);
        });
      },
      std::mem_fn(&Preparer::bytes));
}

}  // namespace

Result<std::shared_ptr<const Pipeline>> processed_line(Engine& engine, const LineRef& line) {
  const auto timer = engine.timed("process");
  const auto make = [&]() -> Result<Pipeline> {
    const auto raw = raw_line(engine, line);
    if (!raw) return failure(raw);
    return process::steps_for((*raw)->traces->info(), line.recipe, line.settings).and_then([&](const Recipe& steps) {
      return process::extended(**raw, steps);
    });
  };
  return naming_file(engine.cached<Pipeline>(to_wire(line), make, std::mem_fn(&Pipeline::bytes)), line);
}

Result<std::shared_ptr<const Prepared>> prepared_line(Engine& engine, const LineRef& line, int first, int count) {
  const auto timer = engine.timed("process");
  const auto make = [&] {
    return preparer(engine, line).and_then([&](const auto& whole) {
      return line.closed ? whole->stretch_of_ring(first, count) : whole->stretch(first, count);
    });
  };
  const auto weigh = [](const Prepared& prepared) { return 2 * std::span(prepared.raw.values).size_bytes(); };
  return naming_file(engine.cached<Prepared>(to_wire(line, first, count), make, weigh), line);
}

}  // namespace rootecho::engine
