#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>

#include "project/history.hpp"
#include "project/pending.hpp"
#include "project/requests/targets.hpp"

namespace rootecho::ui {

/// Keeps the targets of every line up to date in the background, the showing line first.
/// Each line gets a quick pass, and then the waveform fit; of many lines, only the showing one has the quick pass.
class Analysis {
 public:
  struct Status {
    /// The latest, which may be from before the last change.
    std::optional<FindTargets::Reply> reply;
    /// The edits as they were for that reply, which numbers them.
    std::vector<TargetEdit> edits;
    std::optional<Error> error;
    /// The reply does not yet reflect the project.
    bool stale = true;
    /// Nothing more is to come.
    bool finished = false;
    /// Of the request in flight.
    double progress = 0;
  };

  /// Once a frame.
  void update(Transport& engine, const History& history, int showing_line_id);

  [[nodiscard]] const Status& status(int line_id) const;
  /// Null until the first reply.
  [[nodiscard]] const Findings* findings(int line_id) const;
  [[nodiscard]] int unfinished_lines() const;

  /// Stops all work until `resume`, or a change of the project.
  void stop();
  void resume() { stopped_ = false; }
  [[nodiscard]] bool stopped() const { return stopped_; }

 private:
  struct Work {
    Status status;
    FindTargets wanted;
    /// `wanted` as bytes, and the part of it that the engine's slow stages depend on.
    std::string key;
    std::string slow_key;
    /// The slow key of the last waveform fit. While it holds, the fit is cached and the quick pass is skipped.
    std::string refined_slow_key;
    std::optional<Pending<FindTargets::Reply>> pending;
    std::vector<TargetEdit> asked_edits;
    std::string asked_key;
    std::string asked_slow_key;
    bool asked_final = false;
    std::chrono::steady_clock::time_point asked_at;
  };

  void follow(const Project& project);
  void start(Transport& engine, Work& work, bool showing) const;
  static void collect(Work& work);
  static void abandon(Work& work);

  std::map<int, Work> lines_;
  std::optional<std::uint64_t> revision_;
  bool stopped_ = false;
};

}  // namespace rootecho::ui
