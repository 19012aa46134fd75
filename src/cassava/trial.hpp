#pragma once

#include "project/requests/cassava.hpp"

namespace rootecho::cassava {

/// One estimate for each row of the plant table, in its order, then one for each place of the scans that it does not
/// list; the genotypes' ranking; and the check against the harvest. The CSV files are left empty.
[[nodiscard]] TrialReport report_trial(const ReportTrial& request);

}  // namespace rootecho::cassava
