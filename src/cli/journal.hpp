#pragma once

#include <chrono>
#include <map>
#include <string>

#include "cli/console.hpp"
#include "project/requests/targets.hpp"

namespace rootecho::cli {

/// Keeps each line's targets on disk as soon as they are found, under a name that stands for all they depend on.
/// A run that was killed, or in which a few files or settings changed, then finds only what is missing.
class Journal {
 public:
  /// With `fresh`, what the folder holds is not used.
  Journal(Console& console, std::string folder, int lines, bool fresh);

  /// Tells the progress and the time left every few seconds.
  [[nodiscard]] Task<Result<FindTargets::Reply>> find(FindTargets request);
  [[nodiscard]] int lines_recalled() const { return recalled_; }

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] std::optional<FindTargets::Reply> recall(const std::string& name);
  void count_found();

  Console& console_;
  std::string folder_;
  std::map<std::string, FileRef, std::less<>> entries_;
  int lines_;
  int recalled_ = 0;
  int found_ = 0;
  Clock::time_point started_ = Clock::now();
  Clock::time_point told_ = started_;
};

}  // namespace rootecho::cli
