#include "survey/study/inspection.hpp"

#include <algorithm>

#include "process/envelope.hpp"
#include "process/migration.hpp"
#include "radargram/statistics.hpp"

namespace rootecho::survey {
namespace {

double period_ns(const Radargram& radargram) { return 1000 / *radargram.antenna.frequency_mhz; }

/// Three samples in a row at the trace's greatest magnitude of that sign, after the direct wave, which is often
/// clipped and does no harm.
bool is_clipped(std::span<const float> trace, std::size_t first_row) {
  const auto [least, most] = std::ranges::minmax(trace);
  for (std::size_t row = first_row + 2; row < trace.size() && least < most; ++row) {
    const float value = trace[row];
    const bool extreme = (value == most && most > -least / 2) || (value == least && -least > most / 2);
    if (extreme && trace[row - 1] == value && trace[row - 2] == value) return true;
  }
  return false;
}

/// Of the envelope that is over three times the median at its depth, within half a wavelength of the apex to either
/// side, and from a period before it to two after.
double echo_area_cm2(const Radargram& focused, double column, double row, double velocity_m_per_ns) {
  constexpr double threshold_over_median = 3, cm2_per_m2 = 1e4;
  const double spacing_m = *focused.axes.trace_spacing_m, interval_ns = focused.axes.sample_interval_ns;
  const double period_rows = period_ns(focused) / interval_ns;
  const double reach_columns = velocity_m_per_ns * period_ns(focused) / 2 / spacing_m;
  const auto within = [](double place, int size) {
    return static_cast<int>(std::clamp<double>(std::round(place), 0, size));
  };
  const int top = within(row - period_rows, focused.samples), bottom = within(row + 2 * period_rows, focused.samples);
  if (top >= bottom) return 0;
  std::vector<float> band;
  for (int trace = 0; trace < focused.traces; ++trace) {
    band.insert(band.end(), focused.trace(trace).begin() + top, focused.trace(trace).begin() + bottom);
  }
  const double threshold = threshold_over_median * median(std::move(band));
  double cells = 0;
  for (int trace = within(column - reach_columns, focused.traces);
       trace < within(column + reach_columns + 1, focused.traces); ++trace) {
    cells += std::ranges::count_if(focused.trace(trace).subspan(top, bottom - top),
                                   [&](float value) { return value > threshold; });
  }
  return cells * spacing_m * velocity_m_per_ns * interval_ns / 2 * cm2_per_m2;
}

}  // namespace

void Inspector::add(const Radargram& cleaned, const Radargram& raw, int first, int end) {
  constexpr double direct_wave_periods = 2;
  const auto first_row =
      static_cast<std::size_t>(std::max(0.0, cleaned.axes.row_at(direct_wave_periods * period_ns(cleaned))));
  for (int column = first; column < end; ++column) {
    ++traces_;
    clipped_traces_ += is_clipped(raw.trace(column), first_row) ? 1 : 0;
    for (int row = static_cast<int>(first_row); row < cleaned.samples && column > 0; ++row) {
      const double here = cleaned.at(column, row), before = cleaned.at(column - 1, row);
      energy_ += here * here + before * before;
      unshared_energy_ += (here - before) * (here - before);
    }
  }
  if (!request_.velocity_m_per_ns || !cleaned.axes.trace_spacing_m) return;
  std::optional<Radargram> focused;
  for (const auto& [target_id, apex] : request_.echoes) {
    const double column = cleaned.axes.column_of(std::max(0.0, apex.trace));
    if (column < first || column >= end) continue;
    if (!focused) focused = process::envelope(process::stolt(cleaned, *request_.velocity_m_per_ns));
    echoes_.push_back(
        {target_id, echo_area_cm2(*focused, column, cleaned.axes.row_of(apex.sample), *request_.velocity_m_per_ns)});
  }
}

Inspection Inspector::inspection() const {
  return {request_.id, static_cast<double>(clipped_traces_) / std::max(1, traces_),
          energy_ > 0 ? std::min(1.0, unshared_energy_ / energy_) : 0, echoes_};
}

}  // namespace rootecho::survey
