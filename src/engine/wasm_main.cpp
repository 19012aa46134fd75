// The engine as web/engine/engine.js calls it.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "engine/engine.hpp"
#include "project/script_values.hpp"

namespace rootecho::engine {
namespace {

using emscripten::val;

/// A service answers with {value} or {error}, or with nothing while it waits.
Result<val> finished_outcome_of(const val& answer, const std::string& file) {
  if (answer.isUndefined()) throw Suspended();
  return outcome_of(answer, file);
}

template <class Item, class Convert>
val array_of(const std::vector<Item>& items, Convert convert) {
  val array = val::array();
  for (const Item& item : items) array.call<void>("push", convert(item));
  return array;
}

val to_script(const Tensor& tensor) {
  val object = val::object();
  object.set("name", tensor.name);
  object.set("shape", view_of(tensor.shape));
  object.set("values", view_of(tensor.values));
  return object;
}

Tensor tensor_from(const val& object) {
  return {object["name"].as<std::string>(), numbers_from<int>(object["shape"]), numbers_from<float>(object["values"])};
}

class ScriptHost final : public Host {
 public:
  explicit ScriptHost(val services) : services_(std::move(services)) {}

  Result<void> read(const FileRef& file, std::uint64_t offset, std::span<std::uint8_t> bytes) const override {
    const val answer = services_.call<val>("read", file.key, static_cast<double>(offset), view_of(bytes));
    return finished_outcome_of(answer, file.path).transform([](const val& /*nothing*/) {});
  }

  Result<Hdf5Array> read_hdf5(const FileRef& file, const std::vector<std::string>& datasets,
                              std::size_t max_values) const override {
    const auto found =
        finished_outcome_of(services_.call<val>("readHdf5", file.key, val::array(datasets), max_values), file.path);
    if (!found) return failure(found);
    Hdf5Array array{numbers_from<int>((*found)["shape"]), numbers_from<float>((*found)["values"])};
    for (const val& attribute : (*found)["attributes"]) {
      array.root_attributes.emplace_back(attribute[0].as<std::string>(), numbers_from<double>(attribute[1]));
    }
    return array;
  }

  Result<Table> read_table(const FileRef& file) const override {
    constexpr std::uint64_t limit_bytes = 32 << 20;
    const auto bytes = read_all(file, limit_bytes);
    if (!bytes) return failure(bytes);
    const auto rows = finished_outcome_of(services_.call<val>("parseTable", view_of(*bytes)), file.path);
    if (!rows) return failure(rows);
    Table table{.file = file.path};
    for (const val& row : *rows) {
      const bool is_header = table.columns.empty();
      (is_header ? table.columns : table.rows.emplace_back()) = emscripten::vecFromJSArray<std::string>(row["cells"]);
      if (!is_header) table.row_numbers.push_back(row["number"].as<int>());
    }
    return table;
  }

  Result<std::vector<Tensors>> run(const std::string& model, const std::vector<Tensors>& passes) override {
    const std::string key = std::to_string(std::hash<std::string>()(to_wire(model, passes)));
    const val inputs = array_of(passes, [](const Tensors& pass) { return array_of(pass, to_script); });
    const auto answer = finished_outcome_of(services_.call<val>("runNetwork", key, model, inputs), {});
    if (!answer) return failure(answer);
    std::vector<Tensors> outputs;
    for (const val& pass : *answer) {
      outputs.emplace_back();
      for (const val& tensor : pass) outputs.back().push_back(tensor_from(tensor));
    }
    return outputs;
  }

  void report_progress(double fraction) override { services_.call<void>("reportProgress", fraction); }

 private:
  val services_;
};

class ScriptEngine {
 public:
  ScriptEngine(val services, std::size_t cache_bytes) : host_(std::move(services)), engine_(host_, cache_bytes) {}

  /// Undefined while a service waits.
  val answer(const std::string& name, const val& request) {
    try {
      return script_outcome(engine_.answer(name, bytes_from(request)));
    } catch (const Suspended&) {
      return val::undefined();
    }
  }

  val take_timings() {
    val timings = val::object();
    for (const auto& [stage, milliseconds] : engine_.take_timings()) timings.set(stage, milliseconds);
    return timings;
  }

 private:
  ScriptHost host_;
  Engine engine_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(engine) {
  emscripten::class_<ScriptEngine>("Engine")
      .constructor<val, std::size_t>()
      .function("answer", &ScriptEngine::answer)
      .function("takeTimings", &ScriptEngine::take_timings);
}

}  // namespace rootecho::engine
