#include "project/drawing.hpp"

#include <complex>

#include "radargram/text.hpp"

namespace rootecho {

double round_step(double limit) {
  const double power = std::pow(10, std::floor(std::log10(limit)));
  return power * (limit >= 5 * power ? 5 : limit >= 2 * power ? 2 : 1);
}

ScaleBar scale_bar(double longest_m, Units units) {
  const LengthUnit unit = long_unit(units);
  const double count = round_step(longest_m * unit.per_metre);
  return {count / unit.per_metre, text("{:g} {}", count, unit.name)};
}

std::vector<PlanPoint> corners_of(const Backdrop& backdrop, int columns, int rows) {
  // As complex numbers, a turn and a scale together are one factor. Rows count downwards.
  using Complex = std::complex<double>;
  const Complex first(backdrop.first.column, -backdrop.first.row), second(backdrop.second.column, -backdrop.second.row);
  const PlanPoint step = backdrop.second.at - backdrop.first.at;
  if (first == second || length(step) == 0) return {};
  const Complex factor = Complex(step.x_m, step.y_m) / (second - first);
  const auto on_plan = [&](double column, double row) {
    const Complex offset = (Complex(column, -row) - first) * factor;
    return backdrop.first.at + PlanPoint{offset.real(), offset.imag()};
  };
  return {on_plan(0, 0), on_plan(columns, 0), on_plan(0, rows)};
}

}  // namespace rootecho
