#include "ui/cassava/session.hpp"

#include <algorithm>

#include "radargram/text.hpp"

namespace rootecho::ui {

const CassavaScan* CassavaSession::showing_scan(const App& app) const {
  const std::vector<CassavaScan>& scans = app.project().cassava.scans;
  const auto found = std::ranges::find(scans, scan, &CassavaScan::name);
  return found == scans.end() ? nullptr : &*found;
}

std::optional<PlantView> CassavaSession::view_of(const App& app, int number, Side side) const {
  const MeasuredScan* measured = assessment.measured(scan);
  if (!measured) return std::nullopt;
  std::optional<PlantView> view = measured->plants[number - 1].views[std::to_underlying(side)];
  if (!view || !assessment.measuring(scan)) return view;
  for (const ViewCorrection& correction : showing_scan(app)->corrections) {
    if (correction.plant == number && correction.side == side)
      view = {correction.column.value_or(view->column), correction.slices.value_or(view->slices)};
  }
  return view;
}

const PlantEstimate* CassavaSession::estimate_of(int number) const {
  if (!assessment.report()) return nullptr;
  for (const PlantEstimate& estimate : assessment.report()->plants) {
    if (estimate.number == number && estimate.scan == scan) return &estimate;
  }
  return nullptr;
}

void CassavaSession::edit_scan(App& app, const std::function<void(CassavaScan&)>& change,
                               const std::string& gesture) const {
  const auto change_showing = [&](Project& project) {
    for (CassavaScan& held : project.cassava.scans) {
      if (held.name == scan) change(held);
    }
  };
  app.edit(change_showing, gesture);
}

CassavaSession& cassava_session() {
  static CassavaSession session;
  return session;
}

std::string volume_text(std::optional<double> volume) {
  constexpr double large_volume = 100;
  return volume ? text("{:.{}f}", *volume, *volume < large_volume ? 2 : 0) : "–";
}

std::string volume_range_text(const Volume& volume) {
  return text("{}–{}", volume_text(volume.low), volume_text(volume.high));
}

}  // namespace rootecho::ui
