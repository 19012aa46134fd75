#pragma once

#include <vector>

#include "project/requests/cassava.hpp"

/// What the page and the command line both do with a trial.
namespace rootecho {

/// By its name. Workbooks count, so that reading one says how to save it.
[[nodiscard]] bool is_table(std::string_view path);

/// Files of a scan that the trial holds already join it, and replace those of the same name.
void add_scans(CassavaTrial& trial, std::vector<CassavaScan> scans);

/// Replaces the plant table. A scan that the table knows only by its folder takes the folder's name.
void set_plants(CassavaTrial& trial, std::vector<PlantRow> rows);

/// Replaces the harvest with the rows that have a volume.
void set_harvest(CassavaTrial& trial, std::vector<PlantRow> rows);

/// The correction of one plant on one side, added if there is none yet.
[[nodiscard]] ViewCorrection& correction_of(CassavaScan& scan, int plant, Side side);

[[nodiscard]] MeasureScan measure_request(const CassavaTrial& trial, const CassavaScan& scan);
[[nodiscard]] ReportTrial report_request(CassavaTrial trial, std::vector<MeasuredScan> measured);

}  // namespace rootecho
