// Times every reader and writer on a short and a long line held in memory, by processor time.
#include <algorithm>
#include <cstdio>
#include <limits>

#include "formats/export.hpp"
#include "radargram/text.hpp"
#include "support/cpu_time.hpp"
#include "support/lines.hpp"
#include "support/made_files.hpp"

namespace rootecho::testing {
namespace {

constexpr Shape short_line{500, 512}, long_line{10'000, 512};

/// Milliseconds for the short line, then the long one.
using Times = std::map<std::string, std::vector<double>>;

double best_ms(const std::function<void()>& work, int repeats) {
  double best = std::numeric_limits<double>::infinity();
  for (int repeat = 0; repeat < repeats; ++repeat) {
    const double start_ms = cpu_time_ms();
    work();
    best = std::min(best, cpu_time_ms() - start_ms);
  }
  return best;
}

/// From grouping the files to the last trace as floats, in stretches as the engine reads them.
double reading_ms(const MadeFiles& made) {
  constexpr int stretch_traces = 1000, repeats = 3;
  TestFiles files;
  std::vector<FileRef> all;
  for (const auto& [path, content] : made) all.push_back(files.add(path, content));
  std::vector<float> values(stretch_traces * long_line.samples);
  const auto read_all = [&] {
    const auto opened = value_of(formats::open_recording(files, formats::group_files(all).groups.at(0)));
    const formats::Channel line = value_of(formats::with_settings(opened, {})).channels.at(0);
    for (int first = 0; first < line.info().traces; first += stretch_traces) {
      const int count = std::min(stretch_traces, line.info().traces - first);
      line.read(first, std::span(values).first(count * line.info().samples)).value();
    }
  };
  return best_ms(read_all, repeats);
}

MadeFiles with_a_fix_every_tenth_trace(Shape shape) {
  MadeFiles files{{"line.dzt", made_dzt({.shape = shape, .traces_per_metre = 0})}};
  for (int trace = 0; trace < shape.traces; trace += 10)
    files["line.dzg"] += text("$GSSIS,{},-1\n{}", trace, gga(0.02 * trace));
  return files;
}

void measure(Shape shape, Times& times) {
  for (const auto& [name, files] : every_made_format(shape)) times["read " + name].push_back(reading_ms(files));
  times["read DZT with DZG"].push_back(reading_ms(with_a_fix_every_tenth_trace(shape)));

  TestFiles files;
  const auto recording = value_of(formats::open_recording(files, {files.add("line.dzt", made_dzt({shape}))}));
  const TraceSource& line = recording.channels.at(0);
  for (const std::string extension : {"dzt", "sgy", "npy", "csv", "png"}) {
    Bytes last_part;
    const auto write_all = [&] {
      const auto plan = value_of(formats::plan_export(line, extension));
      for (int part = 0; part < plan.parts; ++part) last_part = value_of(formats::export_part(line, plan, part));
    };
    times["write " + extension].push_back(best_ms(write_all, 2));
    if (extension == "png")
      times["read PNG"].push_back(reading_ms({{"line.png", {last_part.begin(), last_part.end()}}}));
  }
}

}  // namespace
}  // namespace rootecho::testing

int main() {
  using namespace rootecho::testing;
  Times times;
  measure(short_line, times);
  measure(long_line, times);
  std::printf("%-34s %6d traces %6d traces   million samples/s\n", "512 samples a trace", short_line.traces,
              long_line.traces);
  for (const auto& [name, ms] : times) {
    std::printf("%-34s %10.2f ms %10.1f ms %10.0f\n", name.c_str(), ms[0], ms[1],
                1e-3 * long_line.traces * long_line.samples / ms[1]);
  }
}
