#pragma once

#include "project/requests/study.hpp"
#include "radargram/radargram.hpp"

namespace rootecho::survey {

/// Gathers an Inspection from the stretches of a line.
class Inspector {
 public:
  explicit Inspector(const InspectLine& request) : request_(request) {}

  /// Only columns from `first` up to `end` count; those beside them are there for the migration.
  void add(const Radargram& cleaned, const Radargram& raw, int first, int end);
  [[nodiscard]] Inspection inspection() const;

 private:
  const InspectLine& request_;
  int traces_ = 0;
  int clipped_traces_ = 0;
  double energy_ = 0;
  double unshared_energy_ = 0;
  std::vector<Inspection::Echo> echoes_;
};

}  // namespace rootecho::survey
