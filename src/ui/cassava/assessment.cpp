#include "ui/cassava/assessment.hpp"

#include <algorithm>
#include <ranges>

#include "project/cassava_trial.hpp"
#include "ui/platform/page.hpp"

namespace rootecho::ui {

void Assessment::update(App& app) {
  if (std::exchange(revision_, app.history.revision()) != app.history.revision()) {
    if (std::string trial = to_wire(app.project().cassava); trial != trial_) {
      trial_ = std::move(trial);
      ask_for_changes(app.engine, app.project().cassava);
    }
  }
  for (auto& [name, entry] : entries_) {
    if (!entry.pending || !entry.pending->ready()) continue;
    entry.outcome = entry.pending->take();
    entry.pending.reset();
    report_stale_ = true;
  }
  update_report(app);
}

void Assessment::ask_for_changes(Transport& engine, const CassavaTrial& trial) {
  std::map<std::string, Entry> earlier = std::exchange(entries_, {});
  for (const CassavaScan& scan : trial.scans) {
    Entry& entry = entries_[scan.name] = std::move(earlier[scan.name]);
    const MeasureScan request = measure_request(trial, scan);
    if (std::string wanted = to_wire(request); wanted != entry.request) {
      entry.request = std::move(wanted);
      entry.pending = ask(engine, request, {.affinity = scan.name});
    }
  }
  report_stale_ = !trial.scans.empty();
  if (trial.scans.empty()) {
    reporting_.reset();
    report_.reset();
  }
}

void Assessment::update_report(App& app) {
  if (reporting_ && reporting_->ready()) {
    auto reply = reporting_->take();
    reporting_.reset();
    if (!reply) app.tell(reply.error());
    report_ = reply ? std::optional(std::move(*reply)) : std::nullopt;
  }
  // A ranking of some of the scans would mislead.
  if (!report_stale_ || reporting_ || unfinished_scans() > 0) return;
  std::vector<MeasuredScan> scans;
  for (const CassavaScan& scan : app.project().cassava.scans) {
    if (const MeasuredScan* found = measured(scan.name)) scans.push_back(*found);
  }
  reporting_ = ask(app.engine, report_request(app.project().cassava, std::move(scans)));
  report_stale_ = false;
}

const Result<MeasuredScan>* Assessment::outcome(const std::string& scan) const {
  const auto found = entries_.find(scan);
  return found != entries_.end() && found->second.outcome ? &*found->second.outcome : nullptr;
}

const MeasuredScan* Assessment::measured(const std::string& scan) const {
  const Result<MeasuredScan>* last = outcome(scan);
  return last && *last ? &**last : nullptr;
}

int Assessment::unfinished_scans() const {
  return std::ranges::count_if(entries_, [](const auto& entry) { return entry.second.pending.has_value(); });
}

bool Assessment::measuring(const std::string& scan) const {
  const auto found = entries_.find(scan);
  return found == entries_.end() || found->second.pending.has_value();
}

void Assessment::cancel() {
  // The last were asked for last; withdrawing them first keeps freed workers from starting on them.
  for (auto& [name, entry] : std::views::reverse(entries_)) {
    if (entry.pending) entry.pending->cancel();
  }
  page::request_frame();
}

void Assessment::retry() {
  std::erase_if(entries_, [](const auto& entry) { return entry.second.outcome && !*entry.second.outcome; });
  revision_.reset();
  trial_.clear();
  page::request_frame();
}

}  // namespace rootecho::ui
