// Steps that make new columns out of old ones: stacking, cropping, reversing and resampling.
#include <cmath>

#include "process/steps/steps.hpp"
#include "radargram/text.hpp"

namespace rootecho::process {
namespace {

constexpr double most_resampled_traces = 2e6;

/// A new column is the mean of `count` old ones from `first`; a fraction of `first` blends in the next old column.
struct Origin {
  double first;
  int count = 1;

  [[nodiscard]] double centre() const { return first + (count - 1) / 2.0; }
  [[nodiscard]] int begin() const { return static_cast<int>(first); }
  [[nodiscard]] int end() const { return static_cast<int>(std::ceil(first)) + count; }
  [[nodiscard]] float weight(int column) const {
    return static_cast<float>(count > 1 ? 1.0 / count : 1 - std::abs(column - first));
  }
};

using OriginOf = std::function<Origin(int column)>;

class MixingStage final : public Stage {
 public:
  MixingStage(StagePointer before, ChannelInfo info, OriginOf origin_of)
      : Stage(std::move(info)), before_(std::move(before)), origin_of_(std::move(origin_of)) {}

  Result<void> gather(std::span<const int> columns, std::span<float> values) const override {
    const std::size_t samples = info().samples, chunk = chunk_traces(info().samples);
    std::vector<int> needed;
    std::vector<float> old;
    for (std::size_t start = 0, end = 0; start < columns.size(); start = end) {
      for (needed.clear(); end < columns.size() && needed.size() < chunk; ++end) {
        const Origin origin = origin_of_(columns[end]);
        for (int column = origin.begin(); column < origin.end(); ++column) needed.push_back(column);
      }
      std::ranges::sort(needed);
      needed.erase(std::ranges::unique(needed).begin(), needed.end());
      old.resize(needed.size() * samples);
      if (auto done = before_->gather(needed, old); !done) return done;
      for (std::size_t index = start; index < end; ++index) {
        mix(origin_of_(columns[index]), needed, old, values.subspan(index * samples, samples));
      }
    }
    return {};
  }

  int block_traces() const override { return before_->block_traces(); }

 private:
  static void mix(const Origin& origin, std::span<const int> held, std::span<const float> old, std::span<float> trace) {
    std::ranges::fill(trace, 0);
    const float* source = &old[(std::ranges::lower_bound(held, origin.begin()) - held.begin()) * trace.size()];
    for (int column = origin.begin(); column < origin.end(); ++column, source += trace.size()) {
      const float weight = origin.weight(column);
      for (std::size_t row = 0; row < trace.size(); ++row) trace[row] += weight * source[row];
    }
  }

  StagePointer before_;
  OriginOf origin_of_;
};

template <class ValueAt>
std::vector<double> per_column(int traces, ValueAt value_at) {
  std::vector<double> values(traces);
  for (int column = 0; column < traces; ++column) values[column] = value_at(column);
  return values;
}

/// The axes of `traces` columns that lie at old columns first, first + step and so on. A reversed line's distances
/// still rise from its first column.
Axes stepped(const ChannelInfo& old, int traces, double first, int step) {
  Axes axes = old.axes;
  const auto position_m = [&](int column) {
    const auto old_m = [&](double old_column) { return old.axes.position_m(old_column).value_or(0); };
    const double same_way_m = old_m(first + column * step);
    return step > 0 ? same_way_m : old_m(0) + old_m(old.traces - 1) - same_way_m;
  };
  axes.start_m = position_m(0);
  axes.trace_spacing_m =
      old.axes.trace_spacing_m.transform([&](double spacing_m) { return spacing_m * std::abs(step); });
  axes.origin.trace = old.axes.in_file(first, 0).trace;
  axes.step.trace *= step;
  if (!axes.positions_m.empty()) axes.positions_m = per_column(traces, position_m);
  if (!axes.file_traces.empty()) {
    axes.file_traces = per_column(traces, [&](int column) { return old.axes.in_file(first + column * step, 0).trace; });
  }
  return axes;
}

/// Marks, fixes and heights move with their traces.
Result<void> add_columns(StepContext& context, int traces, Axes axes, OriginOf origin_of) {
  const ChannelInfo& old = context.info();
  ChannelInfo info = old;
  info.traces = traces;
  info.axes = std::move(axes);
  const auto moved = [&](double old_column) { return info.axes.column_of(old.axes.in_file(old_column, 0).trace); };
  for (int& mark : info.marks) mark = static_cast<int>(std::clamp<double>(std::round(moved(mark)), -1, traces));
  std::erase_if(info.marks, [&](int mark) { return mark < 0 || mark >= traces; });
  std::ranges::sort(info.marks);
  info.marks.erase(std::ranges::unique(info.marks).begin(), info.marks.end());
  for (Fix& fix : info.fixes) fix.trace = moved(fix.trace);
  std::ranges::sort(info.fixes, {}, &Fix::trace);
  info.elevations_m.resize(old.elevations_m.empty() ? 0 : traces);
  for (int column = 0; column < std::ssize(info.elevations_m); ++column) {
    info.elevations_m[column] = old.elevations_m[std::lround(origin_of(column).centre())];
  }
  return context.add(std::make_shared<MixingStage>(context.line(), std::move(info), std::move(origin_of)));
}

}  // namespace

Result<void> add_stacking(StepContext& context) {
  const int old_traces = context.info().traces, group = std::min(static_cast<int>(context.value(0, 2)), old_traces);
  const int traces = (old_traces + group - 1) / group;
  return add_columns(context, traces, stepped(context.info(), traces, (group - 1) / 2.0, group), [=](int column) {
    return Origin{static_cast<double>(column * group), std::min(group, old_traces - column * group)};
  });
}

Result<void> add_trace_crop(StepContext& context) {
  const int final_trace = context.info().traces - 1, first = static_cast<int>(context.value(0, 0));
  if (first > final_trace) return context.refuse(text("the line ends at trace {}; start before that.", final_trace));
  const int traces = std::min(static_cast<int>(context.value(1, final_trace)), final_trace) - first + 1;
  return add_columns(context, traces, stepped(context.info(), traces, first, 1),
                     [first](int column) { return Origin{static_cast<double>(first + column)}; });
}

Result<void> add_reversal(StepContext& context) {
  const int traces = context.info().traces;
  return add_columns(context, traces, stepped(context.info(), traces, traces - 1, -1),
                     [traces](int column) { return Origin{static_cast<double>(traces - 1 - column)}; });
}

Result<void> add_resampling(StepContext& context) {
  const auto mean_spacing_m = context.spacing_m();
  if (!mean_spacing_m) return failure(mean_spacing_m);
  const Axes& old = context.info().axes;
  const double spacing_m = context.value(0, *mean_spacing_m), last = context.info().traces - 1;
  const double start_m = old.position_m(0).value_or(0), length_m = old.position_m(last).value_or(0) - start_m;
  constexpr double rounding = 1e-6;
  const double wanted = std::floor(std::max(length_m, 0.0) / spacing_m + rounding) + 1;
  if (wanted > most_resampled_traces) {
    return context.refuse(text("that spacing makes {:.0f} traces, and {:.0f} is the most; give a wider one.", wanted,
                               most_resampled_traces));
  }
  const auto traces = static_cast<int>(wanted);
  std::vector<double> old_columns = per_column(traces, [&](int column) {
    return std::clamp(old.column_at(start_m + column * spacing_m).value_or(0), 0.0, last);
  });
  Axes axes = old;
  axes.trace_spacing_m = spacing_m;
  axes.start_m = start_m;
  axes.positions_m.clear();
  axes.file_traces = per_column(traces, [&](int column) { return old.in_file(old_columns[column], 0).trace; });
  return add_columns(context, traces, std::move(axes),
                     [old_columns = std::move(old_columns)](int column) { return Origin{old_columns[column]}; });
}

}  // namespace rootecho::process
