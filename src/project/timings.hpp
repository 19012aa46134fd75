#pragma once

#include <chrono>
#include <map>
#include <string>

namespace rootecho {

/// Milliseconds by stage.
using Timings = std::map<std::string, double>;

/// Adds its own lifetime to a stage.
class StageTimer {
 public:
  StageTimer(Timings& timings, const std::string& stage) : total_ms_(timings[stage]) {}
  StageTimer(const StageTimer&) = delete;
  StageTimer& operator=(const StageTimer&) = delete;
  ~StageTimer() { total_ms_ += std::chrono::duration<double, std::milli>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  double& total_ms_;
  Clock::time_point start_ = Clock::now();
};

}  // namespace rootecho
