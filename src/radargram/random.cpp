#include "radargram/random.hpp"

#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_01.hpp>
#include <boost/random/uniform_int_distribution.hpp>

namespace rootecho {

double Random::uniform(double low, double high) { return low + (high - low) * boost::random::uniform_01()(engine_); }

double Random::normal(double mean, double deviation) {
  return boost::random::normal_distribution(mean, deviation)(engine_);
}

int Random::integer(int low, int high) { return boost::random::uniform_int_distribution(low, high)(engine_); }

}  // namespace rootecho
