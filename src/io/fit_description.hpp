#pragma once

#include <edgeprob/summary.hpp>

#include <string>
#include <vector>

namespace edgeprob::detail {

/// What a fit chose and how well it predicts, in lines for standard error under --diagnostics.
std::vector<std::string> describe_fit(const fit_summary& summary);

}  // namespace edgeprob::detail
