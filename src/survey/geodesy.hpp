#pragma once

#include "project/site.hpp"

/// The plan is an azimuthal equidistant projection of WGS 84 about the georeferenced point.
namespace rootecho::survey {

struct Geographic {
  double latitude_deg = 0;
  double longitude_deg = 0;
};

[[nodiscard]] Geographic on_globe(const Georeference& known, PlanPoint point);
[[nodiscard]] PlanPoint on_plan(const Georeference& known, Geographic place);

}  // namespace rootecho::survey
