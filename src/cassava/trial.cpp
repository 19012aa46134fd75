#include "cassava/trial.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <span>

#include "cassava/descriptors.hpp"
#include "cassava/estimate.hpp"
#include "cassava/plant_table.hpp"
#include "cassava/ranking.hpp"
#include "cassava/recalibration.hpp"
#include "radargram/statistics.hpp"
#include "radargram/text.hpp"

namespace rootecho::cassava {
namespace {

/// Far wider than the shipped model's: in another soil all scans may lie beyond that, and would then look the same.
constexpr double recalibration_score_limit = 15;

/// One place of a measured scan, however many rows of a table show it.
struct Place {
  const MeasuredScan* scan = nullptr;
  const MeasuredPlant* plant = nullptr;
  bool gap = false;
  Eigen::VectorXd scores;
  std::vector<double> harvested;
};

class Places {
 public:
  Places(const CassavaTrial& trial, std::span<const MeasuredScan> measured) {
    for (const CassavaScan& scan : trial.scans) given_[scan.name] = &scan;
    for (const MeasuredScan& scan : measured) {
      if (!holds(scan.name)) continue;
      const std::vector<float> row = row_descriptors(scan.plants);
      for (const MeasuredPlant& plant : scan.plants) {
        const bool gap = std::ranges::contains(given_[scan.name]->gaps, plant.number);
        places_[{scan.name, plant.number}] = {&scan, &plant, gap,
                                              over_all_bands(input_scores(row, plant, recalibration_score_limit))};
      }
    }
  }

  [[nodiscard]] bool holds(const std::string& scan) const { return given_.contains(scan); }
  [[nodiscard]] int left_number(const PlantRow& row) const {
    return number_along(row.side, row.number, holds(row.scan) && given_.at(row.scan)->same_direction);
  }
  /// Null where the scan was not measured.
  [[nodiscard]] Place* find(const PlantRow& row) {
    const auto found = places_.find({row.scan, left_number(row)});
    return found == places_.end() ? nullptr : &found->second;
  }
  [[nodiscard]] auto all() const { return std::views::values(places_); }

 private:
  std::map<std::string, const CassavaScan*> given_;
  std::map<std::pair<std::string, int>, Place> places_;
};

/// Such as "P7 and 3 more".
std::string first_of(const std::vector<std::string>& ids) {
  return ids.size() == 1 ? ids.front() : text("{} and {} more", ids.front(), ids.size() - 1);
}

void add_harvest(const CassavaTrial& trial, Places& places, std::vector<std::string>& warnings) {
  std::vector<std::string> unmatched, conflicting;
  for (const PlantRow& row : trial.harvest) {
    Place* place = places.find(row);
    if (!place || place->gap || !row.volume) {
      unmatched.push_back(row.id);
      continue;
    }
    if (!place->harvested.empty() && place->harvested.front() != *row.volume) conflicting.push_back(row.id);
    place->harvested.push_back(*row.volume);
  }
  if (!unmatched.empty())
    warnings.push_back(text("Left out of the harvest, as no such plant was measured: {}.", first_of(unmatched)));
  if (!conflicting.empty()) {
    warnings.push_back(text(
        "Two harvest rows disagree about one plant, so their mean is used: {}. Check which way the right side runs.",
        first_of(conflicting)));
  }
}

/// Plants grow, so a genotype that was scanned later would rank too high.
void warn_of_stages(const std::vector<PlantEstimate>& plants, std::vector<std::string>& warnings) {
  std::set<std::string> stages;
  for (const PlantEstimate& plant : plants) {
    if (plant.volume && !plant.genotype.empty() && !plant.stage.empty()) stages.insert(lower_case(plant.stage));
  }
  if (stages.size() > 1) {
    warnings.push_back(text("The ranking pools {} stages. To rank one, open a plant table that lists only its plants.",
                            stages.size()));
  }
}

void warn_of_copies(std::span<const MeasuredScan> measured, std::vector<std::string>& warnings) {
  std::map<std::uint64_t, std::string> names;
  for (const MeasuredScan& scan : measured) {
    if (const auto [first, added] = names.try_emplace(scan.fingerprint, scan.name); !added)
      warnings.push_back(text("{} has the same pictures as {}, so they count as one scan.", scan.name, first->second));
  }
}

Result<Recalibration> fit_to_harvest(const Places& places, double MeasuredPlant::* estimate) {
  std::vector<HarvestedPlant> harvest;
  for (const Place& place : places.all()) {
    if (!place.harvested.empty())
      harvest.push_back({place.scan->fingerprint, place.plant->*estimate, place.scores, mean(place.harvested)});
  }
  return recalibrate(harvest, trained().radar);
}

std::vector<PlantRow> with_unlisted_scans(const CassavaTrial& trial) {
  std::vector<PlantRow> rows = trial.plants;
  std::set<std::string> listed;
  for (const PlantRow& row : rows) listed.insert(row.scan);
  for (const CassavaScan& scan : trial.scans) {
    if (listed.contains(scan.name)) continue;
    for (int number = 1; number <= plants_per_scan; ++number)
      rows.push_back({.id = plant_id(scan.name, Side::left, number), .scan = scan.name, .number = number});
  }
  return rows;
}

std::string note_on(const Place& place) {
  if (place.gap) return "marked as a gap";
  if (!place.scan->unfamiliar.empty()) return "scan unlike the training data";
  if (!place.plant->views[0] || !place.plant->views[1]) return "seen from one side";
  return {};
}

/// Both are there, or neither.
struct Recalibrations {
  std::optional<Recalibration> volume;
  std::optional<Recalibration> radar;
};

PlantEstimate estimate_row(const PlantRow& row, Places& places, VolumeModel model, const Recalibrations& fitted) {
  PlantEstimate estimate{row.id, row.scan, places.left_number(row), row.genotype, row.stage};
  const Place* place = places.find(row);
  if (!place) {
    estimate.note = places.holds(row.scan) ? "scan could not be measured" : "no such scan";
    return estimate;
  }
  const MeasuredPlant& plant = *place->plant;
  estimate.genotype = plant.genotype;
  estimate.stage = plant.stage;
  estimate.note = note_on(*place);
  if (place->gap) return estimate;
  if (!place->harvested.empty()) estimate.harvested = mean(place->harvested);
  estimate.volume = fitted.volume ? fitted.volume->volume(plant.volume, place->scores)
                                  : with_range(plant.volume, accuracy_of(plant, model));
  estimate.radar_volume =
      fitted.radar ? fitted.radar->correction.apply(plant.radar_volume, place->scores) : plant.radar_volume;
  return estimate;
}

/// After recalibration, the parts keep their shares of the error that it leaves.
ErrorParts radar_errors(const std::optional<Recalibration>& fitted) {
  const ErrorParts& parts = trained().radar_error_parts;
  const double factor = fitted ? std::pow(fitted->check.error_after / trained().radar.error, 2) : 1;
  return {parts.genotype * factor, parts.scan * factor, parts.plant * factor};
}

}  // namespace

TrialReport report_trial(const ReportTrial& request) {
  const CassavaTrial& trial = request.trial;
  TrialReport report;
  Places places(trial, request.measured);
  warn_of_copies(request.measured, report.ranking_warnings);
  add_harvest(trial, places, report.harvest_warnings);

  Recalibrations fitted;
  if (const auto recalibration = fit_to_harvest(places, &MeasuredPlant::volume)) {
    report.check = recalibration->check;
    if (trial.recalibrated) fitted = {*recalibration, fit_to_harvest(places, &MeasuredPlant::radar_volume).value()};
  } else {
    report.no_check = recalibration.error().cause;
  }

  std::vector<RankedPlant> ranked;
  std::set<std::pair<std::uint64_t, int>> counted;
  for (const PlantRow& row : request.only_listed ? trial.plants : with_unlisted_scans(trial)) {
    const PlantEstimate& estimate = report.plants.emplace_back(estimate_row(row, places, trial.model, fitted));
    if (!estimate.radar_volume) continue;
    const std::uint64_t scan = places.find(row)->scan->fingerprint;
    if (counted.emplace(scan, estimate.number).second)
      ranked.push_back({estimate.genotype, scan, *estimate.radar_volume});
  }
  report.ranking = rank_genotypes(ranked, radar_errors(fitted.radar));
  warn_of_stages(report.plants, report.ranking_warnings);
  return report;
}

}  // namespace rootecho::cassava
