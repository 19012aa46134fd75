#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "project/task.hpp"
#include "project/transport.hpp"
#include "radargram/files.hpp"

namespace rootecho::cli {

/// What a command can do outside itself.
class Console {
 public:
  virtual ~Console() = default;
  [[nodiscard]] virtual Transport& engine() = 0;
  /// Differs between any two builds of the engine or of its models.
  [[nodiscard]] virtual std::string engine_hash() = 0;
  /// Before the first request.
  virtual void use_workers(int count) = 0;

  virtual void print(std::string_view words) = 0;
  /// One line on standard error.
  virtual void tell(std::string_view line) = 0;

  [[nodiscard]] virtual Result<FileRef> file_at(const std::string& path) = 0;
  /// The file at `path`, or every file in that folder or zip, at any depth.
  [[nodiscard]] virtual Task<Result<std::vector<FileRef>>> files_at(std::string path) = 0;
  /// The files directly in a folder; none if there is no such folder.
  [[nodiscard]] virtual std::vector<FileRef> files_in(const std::string& folder) = 0;
  [[nodiscard]] virtual Result<Bytes> read(const FileRef& file) = 0;
  /// Makes the folders on the way. With `append`, adds to what this command wrote there before.
  /// A file that the command has opened as input is never overwritten.
  [[nodiscard]] virtual Result<void> write(const std::string& path, std::span<const std::uint8_t> bytes,
                                           bool append) = 0;
  /// Serves the page until the process is stopped.
  virtual void serve(const std::string& host, int port) = 0;
  /// Prints the time of each stage as JSON when the command ends.
  virtual void report_timings() = 0;

  /// Tells the error, and makes the exit status 1, or 2 for a bad setting.
  void refuse(const Error& error);
  [[nodiscard]] int status() const { return status_; }

 private:
  int status_ = 0;
};

}  // namespace rootecho::cli
