#pragma once

// Which method runs. Every interface asks here, so that all have the same default.

#include <edgeprob/options.hpp>
#include <edgeprob/simple_graph.hpp>

#include <optional>
#include <string_view>
#include <vector>

namespace edgeprob::detail {

/// What a caller has said that bears on the method, beside the values of the options.
struct method_choice {
  std::optional<method> named = {};

  /// The names in option_list() that were given. To ask for the default size is still to ask for smoothing.
  std::vector<std::string_view> given = {};

  /// The named method, or else the one that implied_method() describes.
  method on(const pair_domain& domain, const options& settings) const;

  /// The same before the network is known, as for a plain one.
  method on(const options& settings) const { return on(pair_domain::undirected(0), settings); }
};

}  // namespace edgeprob::detail
