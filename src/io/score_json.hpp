#pragma once

#include <edgeprob/summary.hpp>

#include <nlohmann/json.hpp>

namespace edgeprob::detail {

nlohmann::ordered_json scores_json(const prediction_scores& scores);

}  // namespace edgeprob::detail
