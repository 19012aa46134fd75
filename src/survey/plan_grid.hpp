#pragma once

#include <cmath>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "project/plan.hpp"

namespace rootecho::survey {

/// Finds the items near a place without looking at the others.
template <class Item>
class PlanGrid {
 public:
  explicit PlanGrid(double cell_m) : cell_m_(cell_m) {}

  void add(PlanPoint point, Item item) { cells_[key(cell(point.x_m), cell(point.y_m))].push_back(std::move(item)); }

  /// Visits every item that was added within the box, and some about it, always in the same order.
  template <class Visit>
  void for_each_in(const Bounds& box, Visit visit) const {
    for (std::int64_t column = cell(box.low.x_m); column <= cell(box.high.x_m); ++column) {
      for (std::int64_t row = cell(box.low.y_m); row <= cell(box.high.y_m); ++row) {
        const auto found = cells_.find(key(column, row));
        if (found == cells_.end()) continue;
        for (const Item& item : found->second) visit(item);
      }
    }
  }

  template <class Visit>
  void for_each_near(PlanPoint point, double reach_m, Visit visit) const {
    Bounds box;
    box.add(point, reach_m);
    for_each_in(box, visit);
  }

 private:
  [[nodiscard]] std::int64_t cell(double metres) const { return std::llround(metres / cell_m_); }
  [[nodiscard]] static std::int64_t key(std::int64_t column, std::int64_t row) {
    constexpr std::int64_t prime_above_any_row = 4'294'967'311;
    return column * prime_above_any_row + row;
  }

  double cell_m_;
  std::unordered_map<std::int64_t, std::vector<Item>> cells_;
};

}  // namespace rootecho::survey
