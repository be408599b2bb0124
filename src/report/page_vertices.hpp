#pragma once

// The vertices of a report, with their links and edges, as page/network.js reads them.

#include "report/report_fit.hpp"
#include "support/json.hpp"

#include <span>
#include <string>

namespace edgeprob::detail {

/// With a grid that has no probabilities, a page then takes under 25 MB.
inline constexpr std::size_t room_for_vertices = 22'500'000;

/// In at most `room` bytes, apart from the first `links` overall of each kind. The vertices of highest degree
/// get their lists first, and the edges come last.
json vertices_json(const report_fit& fit, std::span<const std::string> names, std::size_t links,
                   std::size_t room = room_for_vertices);

}  // namespace edgeprob::detail
