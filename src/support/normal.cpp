#include "support/normal.hpp"

#include <boost/math/special_functions/erf.hpp>

#include <numbers>

namespace edgeprob::detail {

double two_sided_z(double level) { return std::numbers::sqrt2 * boost::math::erf_inv(level); }

}  // namespace edgeprob::detail
