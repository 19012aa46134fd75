#pragma once

#include <functional>
#include <string>

#include "ui/cassava/assessment.hpp"

namespace rootecho::ui {

/// What the parts of the cassava workspace share.
struct CassavaSession {
  Assessment assessment;
  /// The showing scan, its selected plant and the showing slice.
  std::string scan;
  int plant = 1;
  int slice = 30;

  [[nodiscard]] const CassavaScan* showing_scan(const App& app) const;
  /// Where a plant of the showing scan is, with a correction that has not been measured yet; empty without that side.
  [[nodiscard]] std::optional<PlantView> view_of(const App& app, int number, Side side) const;
  /// The first row of the report for that plant; null if it has none.
  [[nodiscard]] const PlantEstimate* estimate_of(int number) const;
  void edit_scan(App& app, const std::function<void(CassavaScan&)>& change, const std::string& gesture = {}) const;
};

[[nodiscard]] CassavaSession& cassava_session();

[[nodiscard]] std::string volume_text(std::optional<double> volume);
/// "low–high".
[[nodiscard]] std::string volume_range_text(const Volume& volume);

}  // namespace rootecho::ui
