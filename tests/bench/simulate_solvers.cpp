// Speed of both solvers on one thread, and their agreement with gprMax. The argument says how many traces apart FDTD
// samples each line.
#include <cstdio>
#include <string>

#include "simulate/fast_echo.hpp"
#include "simulate/fast_model.hpp"
#include "simulate/fdtd.hpp"
#include "simulate/fdtd_grid.hpp"
#include "support/cpu_time.hpp"
#include "support/reference_lines.hpp"

namespace rootecho::simulate {
namespace {

/// gprMax 3.1.7 on one core of a 2.8 GHz Xeon, for 88,000 cells of 2.5 mm and 2,121 steps; not measured here.
constexpr double stated_gprmax_ms = 1200;
constexpr double stated_gprmax_window_ns = 12.5;

template <class Work>
double milliseconds(int repeats, Work work) {
  const double start_ms = testing::cpu_time_ms();
  for (int repeat = 0; repeat < repeats; ++repeat) work();
  return (testing::cpu_time_ms() - start_ms) / repeats;
}

void print_agreement(int stride) {
  std::printf("%-14s %10s %10s %8s %12s\n", "line", "fast", "FDTD", "traces", "ms a trace");
  for (const char* name : testing::even_soil_lines) {
    const testing::ReferenceLine line = testing::reference_line(name);
    const Radargram& theirs = line.radargram;
    std::vector<float> solved, wanted;
    int traces = 0;
    const double total_ms = milliseconds(1, [&] {
      for (int trace = 0; trace < theirs.traces; trace += stride, ++traces) {
        const std::vector<float> values = testing::value_of(fdtd_traces(line.scene, trace, 1));
        solved.insert(solved.end(), values.begin(), values.end());
        wanted.insert(wanted.end(), theirs.trace(trace).begin(), theirs.trace(trace).end());
      }
    });
    std::printf("%-14s %10.4f %10.4f %8d %12.0f\n", name,
                testing::echo_correlation(fast_field(line.scene).values, theirs.values, theirs.samples),
                testing::echo_correlation(solved, wanted, theirs.samples), traces, total_ms / traces);
  }
}

void print_fdtd_speed() {
  testing::ReferenceLine line = testing::reference_line("single-2");
  line.scene.line.time_window_ns = stated_gprmax_window_ns;
  for (const double cell_m : {line.cell_m, usual_cell_m(line.scene)}) {
    const Grid grid = testing::value_of(plan_grid(line.scene, audible_extent(line.scene), cell_m));
    const double trace_ms = milliseconds(4, [&] { std::ignore = fdtd_traces(line.scene, 60, 1, cell_m).value(); });
    std::printf("FDTD, %zu cells of %.1f mm, %d steps: %.0f ms a trace, %.1f times gprMax's stated speed\n",
                grid.cells(), 1000 * cell_m, grid.steps, trace_ms, stated_gprmax_ms / trace_ms);
  }
  std::printf("film of 120 frames: %.0f ms\n",
              milliseconds(2, [&] { std::ignore = film_waves(line.scene, 0.6, 120).value(); }));
}

void print_fast_speed() {
  Scene scene{.line = {.length_m = 3.98, .trace_spacing_m = 0.02, .time_window_ns = 14, .samples = 512}};
  for (int root = 0; root < 8; ++root) {
    scene.targets.push_back({.position_m = 0.3 + 0.48 * root, .depth_m = 0.15 + 0.04 * root, .radius_m = 0.025});
  }
  std::printf("fast model, 200 traces, 8 roots: %.1f ms\n", milliseconds(10, [&] { (void)fast_radargram(scene); }));
  scene.soil.variation = 0.05;
  scene.soil.stones_per_m2 = 4;
  scene.soil.layers = {{.roughness_m = 0.01}};
  scene.instrument = {.phase_deg = 30, .ringing = 0.2, .noise = 0.001, .gain_db = 12};
  std::printf("the same in uneven, stony, layered soil, with instrument effects: %.1f ms\n",
              milliseconds(10, [&] { (void)fast_radargram(scene); }));

  std::vector<double> offsets_m;
  for (int trace = -30; trace <= 30; ++trace) offsets_m.push_back(0.015 * trace);
  const Ground ground{.strata = {{0, {6, 0.001}}}, .antenna_separation_m = 0.06};
  const Band band = Band::covering(3, 11, 2700);
  const Cylinder root = cylinder_of({.depth_m = 0.28, .radius_m = 0.025});
  std::printf("one root's window, 61 traces over 8 ns: %.2f ms\n",
              milliseconds(200, [&] { (void)cylinder_response(ground, root, offsets_m, band); }));
}

}  // namespace
}  // namespace rootecho::simulate

int main(int count, char** arguments) {
  if (count > 1) rootecho::simulate::print_agreement(std::stoi(arguments[1]));
  rootecho::simulate::print_fdtd_speed();
  rootecho::simulate::print_fast_speed();
}
