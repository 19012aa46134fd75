#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <vector>

/// Summaries of a range of numbers, which must not be empty.
namespace rootecho {

/// A normal distribution holds 90% within this many standard deviations of its mean.
inline constexpr double ninety_percent_deviations = 1.645;

template <std::ranges::sized_range Values>
[[nodiscard]] double mean(const Values& values) {
  return std::accumulate(std::ranges::begin(values), std::ranges::end(values), 0.0) / std::ranges::size(values);
}

/// Of a sample; 0 for one value.
template <std::ranges::sized_range Values>
[[nodiscard]] double standard_deviation(const Values& values) {
  const double centre = mean(values);
  double squares = 0;
  for (const double value : values) squares += (value - centre) * (value - centre);
  return std::sqrt(squares / std::max(1.0, std::ranges::size(values) - 1.0));
}

/// Linear between ranks, as in NumPy and R.
template <class Number>
[[nodiscard]] double quantile(std::vector<Number> values, double fraction) {
  const double rank = fraction * (values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(rank);
  std::nth_element(values.begin(), below, values.end());
  const double above = below + 1 == values.end() ? *below : *std::min_element(below + 1, values.end());
  return std::lerp(static_cast<double>(*below), above, rank - std::floor(rank));
}

template <class Number>
[[nodiscard]] double median(std::vector<Number> values) {
  return quantile(std::move(values), 0.5);
}

/// Pearson's; 0 where either side is constant.
template <std::ranges::sized_range First, std::ranges::sized_range Second>
[[nodiscard]] double correlation(const First& first, const Second& second) {
  const double first_mean = mean(first), second_mean = mean(second);
  double products = 0, first_squares = 0, second_squares = 0;
  for (std::size_t index = 0; index < std::ranges::size(first); ++index) {
    const double x = first[index] - first_mean, y = second[index] - second_mean;
    products += x * y;
    first_squares += x * x;
    second_squares += y * y;
  }
  return products == 0 ? 0 : products / std::sqrt(first_squares * second_squares);
}

}  // namespace rootecho
