#pragma once

#include <string>
#include <vector>

#include <emscripten/val.h>
#include <magic_enum/magic_enum.hpp>

#include "radargram/files.hpp"

/// Values on their way to and from JavaScript; for the WASM entry points only.
namespace rootecho {

/// A typed array over C++ memory, valid until the next allocation.
template <class Range>
[[nodiscard]] emscripten::val view_of(const Range& range) {
  return emscripten::val(emscripten::typed_memory_view(range.size(), range.data()));
}

/// A Uint8Array of its own.
template <class Range>
[[nodiscard]] emscripten::val copy_of(const Range& bytes) {
  return view_of(std::span(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()))
      .template call<emscripten::val>("slice");
}

template <class Number>
[[nodiscard]] std::vector<Number> numbers_from(const emscripten::val& array) {
  return emscripten::convertJSArrayToNumberVector<Number>(array);
}

/// Embind's own conversion copies byte by byte.
[[nodiscard]] inline std::string bytes_from(const emscripten::val& array) {
  std::string bytes(array["length"].as<std::size_t>(), '\0');
  view_of(std::span(reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size())).call<void>("set", array);
  return bytes;
}

/// From {path, key, size}.
[[nodiscard]] inline FileRef file_from(const emscripten::val& file) {
  return {file["path"].as<std::string>(), file["key"].as<std::string>(),
          static_cast<std::uint64_t>(file["size"].as<double>())};
}

[[nodiscard]] inline std::vector<FileRef> files_from(const emscripten::val& array) {
  std::vector<FileRef> files;
  for (const emscripten::val& file : array) files.push_back(file_from(file));
  return files;
}

/// From a host service's {value} or {error}, about the file named.
[[nodiscard]] inline Result<emscripten::val> outcome_of(const emscripten::val& answer, const std::string& file) {
  if (answer.hasOwnProperty("error")) return failure(ErrorKind::unreadable, answer["error"].as<std::string>(), file);
  return answer["value"];
}

/// As {reply} or {error: {kind, cause, file}}.
[[nodiscard]] inline emscripten::val script_outcome(const Result<std::string>& result) {
  emscripten::val outcome = emscripten::val::object();
  if (result) {
    outcome.set("reply", copy_of(*result));
    return outcome;
  }
  emscripten::val error = emscripten::val::object();
  error.set("kind", std::string(magic_enum::enum_name(result.error().kind)));
  error.set("cause", result.error().cause);
  error.set("file", result.error().file);
  outcome.set("error", error);
  return outcome;
}

[[nodiscard]] inline Result<std::string> result_from(const emscripten::val& outcome) {
  if (outcome.hasOwnProperty("reply")) return bytes_from(outcome["reply"]);
  const emscripten::val error = outcome["error"];
  return failure(magic_enum::enum_cast<ErrorKind>(error["kind"].as<std::string>()).value_or(ErrorKind::internal),
                 error["cause"].as<std::string>(), error["file"].as<std::string>());
}

}  // namespace rootecho
