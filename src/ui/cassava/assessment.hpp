#pragma once

#include <map>
#include <optional>
#include <string>

#include "project/pending.hpp"
#include "project/requests/cassava.hpp"
#include "ui/shell/app.hpp"

namespace rootecho::ui {

/// Keeps a trial's measurements and report up to date, measuring again only the scans that change.
class Assessment {
 public:
  /// Before every frame.
  void update(App& app);

  /// The last outcome for a scan, which may be to an earlier request; null before the first.
  [[nodiscard]] const Result<MeasuredScan>* outcome(const std::string& scan) const;
  [[nodiscard]] const MeasuredScan* measured(const std::string& scan) const;
  [[nodiscard]] const TrialReport* report() const { return report_ ? &*report_ : nullptr; }
  [[nodiscard]] int unfinished_scans() const;
  [[nodiscard]] bool measuring(const std::string& scan) const;
  /// The report is that of the project as it stands.
  [[nodiscard]] bool settled() const { return report_ && !report_stale_ && !reporting_ && unfinished_scans() == 0; }

  void cancel();
  /// Measures again the scans that failed or were cancelled.
  void retry();

 private:
  struct Entry {
    std::string request;
    std::optional<Pending<MeasuredScan>> pending;
    std::optional<Result<MeasuredScan>> outcome;
  };

  void ask_for_changes(Transport& engine, const CassavaTrial& trial);
  void update_report(App& app);

  std::optional<std::uint64_t> revision_;
  std::string trial_;
  std::map<std::string, Entry> entries_;
  bool report_stale_ = false;
  std::optional<Pending<TrialReport>> reporting_;
  std::optional<TrialReport> report_;
};

}  // namespace rootecho::ui
