// Steps that set where the traces start and end in time.
#include <cmath>
#include <ranges>

#include "process/envelope.hpp"
#include "process/filters.hpp"
#include "process/steps/steps.hpp"
#include "radargram/statistics.hpp"
#include "radargram/text.hpp"

namespace rootecho::process {
namespace {

/// The part of the direct wave that traces are matched on ends soon after its peak, before shallow echoes begin.
constexpr double matched_periods_before = 1;
constexpr double matched_periods_after = 0.5;
constexpr double automatic_shift_periods = 1;
/// Bounds the work for each trace, however finely it is sampled.
constexpr int most_rows_compared = 512;

Result<void> add_row_crop(StepContext& context, int first, int count, double start_ns) {
  ChannelInfo cropped = context.info();
  cropped.samples = count;
  cropped.axes.start_ns = start_ns;
  cropped.axes.origin.sample += first * cropped.axes.step.sample;
  return context.add(
      [first, count](Bundle& bundle) {
        bundle.rows.resize(first + count);
        bundle.rows.erase(bundle.rows.begin(), bundle.rows.begin() + first);
      },
      Linearity::linear, std::move(cropped));
}

/// For a time counted from the start of the record, wherever earlier steps have cut it.
double row_of_record_time(const Axes& axes, double time_ns) { return axes.row_of(time_ns / axes.sample_interval_ns); }

Result<void> start_at(StepContext& context, double time_zero_ns) {
  context.traits().time_zero_ns = time_zero_ns;
  if (context.keeps_early_rows()) return {};
  const ChannelInfo& info = context.info();
  const double zero_row = row_of_record_time(info.axes, time_zero_ns);
  if (zero_row > info.samples - 1) {
    return context.refuse(text("{:g} ns is past the end of the traces; give an earlier time zero.", time_zero_ns));
  }
  const int first = static_cast<int>(std::max(0.0, std::round(zero_row)));
  return add_row_crop(context, first, info.samples - first, (first - zero_row) * info.axes.sample_interval_ns);
}

/// The trace whose envelope peaks nearest to a row.
std::vector<float> most_punctual(const Radargram& sample, int row, int most_lag) {
  const Radargram envelopes = envelope(sample);
  const int first = std::clamp(row - most_lag, 0, sample.samples - 1),
            end = std::clamp(row + most_lag, first + 1, sample.samples);
  const auto lateness = [&](int column) {
    const auto strength = envelopes.trace(column);
    return std::abs(std::max_element(strength.begin() + first, strength.begin() + end) - strength.begin() - row);
  };
  const auto trace = sample.trace(std::ranges::min(std::views::iota(0, sample.traces), {}, lateness));
  return {trace.begin(), trace.end()};
}

/// Shifts each trace to where it correlates best with `count` rows of a reference trace from `first`.
Filter aligner(const std::vector<float>& reference, int first, int count, int most_lag) {
  std::vector<float> pulse(reference.begin() + first, reference.begin() + first + count);
  const auto offset = static_cast<float>(mean(pulse));
  for (float& value : pulse) value -= offset;
  return [pulse = std::move(pulse), first, most_lag](Bundle& bundle) {
    std::vector<Lanes> matches(2 * most_lag + 1);
    for (int lag = -most_lag; lag <= most_lag; ++lag) {
      for (int row = 0; row < std::ssize(pulse); ++row) {
        matches[lag + most_lag] += pulse[row] * bundle.rows[std::clamp(first + row + lag, 0, bundle.samples() - 1)];
      }
    }
    std::array<double, lane_count> delays{};
    for (int lane = 0; lane < lane_count; ++lane) {
      int best = most_lag;
      for (int index = 1; index < 2 * most_lag; ++index) {
        if (matches[index][lane] > matches[best][lane]) best = index;
      }
      delays[lane] =
          most_lag - best - peak_offset(matches[best - 1][lane], matches[best][lane], matches[best + 1][lane]);
    }
    delay_lanes(bundle, delays, bundle.samples(), Beyond::end_values);
  };
}

}  // namespace

Result<void> add_time_zero(StepContext& context) {
  if (!context.given(0) && !context.traits().direct_wave_ns) {
    context.warn(text(
        "no direct wave was found, as in a file that was processed already; time starts {}.",
        context.traits().time_zero_ns > 0 ? text("at {:g} ns", context.traits().time_zero_ns) : "with the record"));
  }
  return start_at(context, context.value(0, context.traits().time_zero_ns));
}

Result<void> add_alignment(StepContext& context) {
  const Traits traits = context.traits();
  const double interval_ns = context.info().axes.sample_interval_ns;
  const auto rows_in = [&](double span_ns) { return half_window(2 * span_ns, interval_ns, most_rows_compared); };
  const int most_lag = rows_in(context.value(0, automatic_shift_periods * traits.period_ns())) + 1;
  const auto peak = static_cast<int>(row_of_record_time(context.info().axes, traits.direct_wave_ns.value_or(0)));
  const int first = std::max(0, peak - rows_in(matched_periods_before * traits.period_ns()));
  const int end = std::min(context.info().samples, peak + rows_in(matched_periods_after * traits.period_ns()));
  if (!traits.direct_wave_ns || first >= end) {
    context.warn("there is no direct wave to line the traces up on.");
    return start_at(context, traits.time_zero_ns);
  }
  auto sample = sample_traces(*context.line());
  if (!sample) return failure(sample);
  // Drift would blur the median trace, so the sample is first lined up on one of its own.
  filter_traces(remove_dc, *sample);
  filter_traces(aligner(most_punctual(*sample, peak, most_lag), first, end - first, most_lag), *sample);
  return context.add(aligner(median_trace(*sample), first, end - first, most_lag), Linearity::other).and_then([&] {
    return start_at(context, traits.time_zero_ns);
  });
}

Result<void> add_time_crop(StepContext& context) {
  const Axes& axes = context.info().axes;
  const double last_row = context.info().samples - 1;
  const double from_ns = context.value(0, axes.time_ns(0)), to_ns = context.value(1, axes.time_ns(last_row + 1));
  const double first = std::max(0.0, std::round(axes.row_at(from_ns)));
  const double last = std::min(last_row, std::round(axes.row_at(to_ns)));
  if (first > last) {
    return context.refuse(text("the traces run from {:.4g} to {:.4g} ns; give times within that.", axes.time_ns(0),
                               axes.time_ns(last_row)));
  }
  return add_row_crop(context, static_cast<int>(first), static_cast<int>(last - first) + 1, axes.time_ns(first));
}

}  // namespace rootecho::process
