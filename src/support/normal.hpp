#pragma once

namespace edgeprob::detail {

/// The z for which a standard normal variable lies in [-z, z] with probability `level`.
double two_sided_z(double level);

}  // namespace edgeprob::detail
