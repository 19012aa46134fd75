#pragma once

#include <expected>
#include <string>
#include <utility>

namespace rootecho {

enum class ErrorKind { unreadable, unsupported, too_large, missing_file, bad_setting, cancelled, internal };

/// Something that input caused. The cause says what happened and what to do about it.
struct Error {
  ErrorKind kind = ErrorKind::internal;
  std::string cause;
  std::string file;

  [[nodiscard]] std::string message() const { return file.empty() ? cause : file + ": " + cause; }
};

template <class Value>
using Result = std::expected<Value, Error>;

[[nodiscard]] inline std::unexpected<Error> failure(ErrorKind kind, std::string cause, std::string file = {}) {
  return std::unexpected(Error{kind, std::move(cause), std::move(file)});
}

/// Passes on the error of a failed result, naming the file unless it names one already.
template <class Value>
[[nodiscard]] std::unexpected<Error> failure(const Result<Value>& failed, const std::string& file = {}) {
  const Error& error = failed.error();
  return failure(error.kind, error.cause, error.file.empty() ? file : error.file);
}

}  // namespace rootecho
