#include "survey/geodesy.hpp"

#include <boost/geometry/formulas/vincenty_direct.hpp>
#include <boost/geometry/formulas/vincenty_inverse.hpp>
#include <boost/geometry/srs/spheroid.hpp>

#include "project/plan.hpp"

namespace rootecho::survey {

namespace formula = boost::geometry::formula;
using Wgs84 = boost::geometry::srs::spheroid<double>;

Geographic on_globe(const Georeference& known, PlanPoint point) {
  const PlanPoint step = point - known.at;
  const auto place = formula::vincenty_direct<double>::apply(
      known.longitude_deg * radians_per_degree, known.latitude_deg * radians_per_degree, length(step),
      (bearing_deg(step) + known.bearing_deg) * radians_per_degree, Wgs84());
  return {place.lat2 / radians_per_degree, place.lon2 / radians_per_degree};
}

PlanPoint on_plan(const Georeference& known, Geographic place) {
  const auto way = formula::vincenty_inverse<double, true, true>::apply(
      known.longitude_deg * radians_per_degree, known.latitude_deg * radians_per_degree,
      place.longitude_deg * radians_per_degree, place.latitude_deg * radians_per_degree, Wgs84());
  return known.at + towards(way.azimuth / radians_per_degree - known.bearing_deg) * way.distance;
}

}  // namespace rootecho::survey
