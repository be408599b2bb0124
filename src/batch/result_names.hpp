#pragma once

#include "batch/batch.hpp"

#include <set>

namespace edgeprob::detail {

/// Gives each job the output that it had in an earlier run, or else a free one. `inputs` holds identities.
void name_outputs(std::vector<batch_job>& jobs, const batch_settings& settings,
                  const std::set<std::string>& inputs);

}  // namespace edgeprob::detail
