// CPU time of every step on a short and a long line.
#include <cstdio>

#include "process/pipeline.hpp"
#include "radargram/random.hpp"
#include "radargram/text.hpp"
#include "support/cpu_time.hpp"
#include "support/lines.hpp"

namespace {

using namespace rootecho;
using testing::value_of;

template <class Job>
double best_ms(int runs, Job job) {
  double best = std::numeric_limits<double>::infinity();
  for (int run = 0; run < runs; ++run) {
    const double start_ms = testing::cpu_time_ms();
    job();
    best = std::min(best, testing::cpu_time_ms() - start_ms);
  }
  return best;
}

void compute(const process::Pipeline& raw, const Recipe& steps) {
  constexpr int traces_at_once = 2048;
  const process::StagePointer line = value_of(process::extended(raw, steps)).traces;
  const ChannelInfo& info = line->info();
  std::vector<float> values;
  for (int first = 0; first < info.traces; first += traces_at_once) {
    values.resize(static_cast<std::size_t>(std::min(traces_at_once, info.traces - first)) * info.samples);
    if (!line->read(first, values)) throw std::runtime_error("the line cannot be read");
  }
}

/// Noise under a direct wave.
process::Pipeline made_up_line(int traces) {
  Radargram line = Radargram::zeros(traces, 512, {.sample_interval_ns = 0.1, .trace_spacing_m = 0.02});
  Random random(1);
  for (float& value : line.values) value = static_cast<float>(random.uniform(-1, 1));
  for (int column = 0; column < traces; ++column) {
    for (int row = 0; row < 80; ++row) {
      line.at(column, row) += static_cast<float>(50 * std::exp(-(row - 40) * (row - 40) / 200.0) * std::cos(row / 4.0));
    }
  }
  return value_of(process::raw_pipeline(std::make_shared<StoredTraces>(std::move(line)), {}));
}

void time_steps() {
  const process::Pipeline short_line = made_up_line(1000), long_line = made_up_line(20000);
  std::puts(text("{:20}{:>16}{:>16}", "step, ms", "1,000 traces", "20,000 traces").c_str());
  for (const StepInfo& info : step_catalogue()) {
    Step step = make_step(info.kind);
    if (info.kind == StepKind::topography) step.values[1] = 1;
    std::puts(text("{:20}{:16.1f}{:16.1f}", info.name, best_ms(3, [&] { compute(short_line, {step}); }),
                   best_ms(1, [&] { compute(long_line, {step}); }))
                  .c_str());
  }
}

}  // namespace

int main() try { time_steps(); } catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
