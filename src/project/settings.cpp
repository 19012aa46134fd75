#include "project/settings.hpp"

#include <array>

#include "radargram/text.hpp"

namespace rootecho {
namespace {

struct Field {
  std::optional<double> Settings::* member;
  std::string_view name;
  double low;
  double high;
  std::string_view unit;
};

constexpr std::array fields{
    Field{&Settings::permittivity, "permittivity", 1, 100, ""},
    Field{&Settings::antenna_separation_m, "antenna separation", 0, 20, " m"},
    Field{&Settings::trace_spacing_m, "trace spacing", 0.0001, 100, " m"},
    Field{&Settings::mark_spacing_m, "mark spacing", 0.001, 10000, " m"},
    Field{&Settings::line_length_m, "line length", 0.01, 100000, " m"},
    Field{&Settings::frequency_mhz, "frequency", 1, 20000, " MHz"},
    Field{&Settings::time_zero_ns, "time zero", -10000, 100000, " ns"},
    Field{&Settings::time_window_ns, "time window", 0.1, 100000, " ns"},
};

}  // namespace

Settings merged(Settings specific, const Settings& general) {
  // Spacing, marks and length answer one question, so a line's own answer replaces all three.
  const bool own_distance = specific.trace_spacing_m || specific.mark_spacing_m || specific.line_length_m;
  Settings fallback = general;
  if (own_distance) fallback.trace_spacing_m = fallback.mark_spacing_m = fallback.line_length_m = std::nullopt;
  for (const Field& field : fields) {
    if (!(specific.*field.member)) specific.*field.member = fallback.*field.member;
  }
  return specific;
}

Result<void> check(const Settings& settings) {
  for (const Field& field : fields) {
    const std::optional<double>& value = settings.*field.member;
    if (value && !(*value >= field.low && *value <= field.high)) {
      return failure(ErrorKind::bad_setting, text("the {} is {:g}{}; give a value from {:g} to {:g}{}.", field.name,
                                                  *value, field.unit, field.low, field.high, field.unit));
    }
  }
  return {};
}

}  // namespace rootecho
