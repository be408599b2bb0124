#pragma once

// All that the rest of the project knows about each method.

#include <edgeprob/options.hpp>
#include <edgeprob/summary.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace edgeprob::detail {

class surface;
struct fit_context;

/// The networks that a method has a form for. Each includes those before it.
enum class forms { plain, every_shape, unobserved_too };

/// How a method's work grows. Those that take n^2 or more keep to max_dense_vertices.
enum class growth { with_pairs, with_edges };

/// Where the prediction of an edge that did not see that edge comes from.
enum class edge_predictions {
  own_values,    ///< No pair's estimate reads the pair.
  own_on_edges,  ///< No edge's estimate reads the edge.
  by_refitting,
};

struct method_fit {
  std::shared_ptr<const surface> estimate;
  std::optional<edgeprob::tuning> tuning = {};
  std::vector<stacking_weight> weights = {};
};

struct estimator {
  method id;  ///< name_of() gives its name.
  detail::forms forms;
  detail::growth growth;
  edge_predictions edges;
  std::vector<std::string_view> reads;  ///< Its options, beside those of every method and of the interval.

  /// Its peak bytes, beside those of the context's smoother.
  std::size_t (*memory)(const simple_graph&, const options&);
  method_fit (*fit)(fit_context&);

  bool reads_features = false;  ///< Of the vertices.

  bool has_form_for(const pair_domain& domain) const;
  bool takes_size_of(const pair_domain& domain) const;

  /// The graph as the method fits it: folded if it is directed and the method has no form for that. Throws
  /// graph_error, naming the methods to use, for any other graph that it has no form for, limit_error
  /// for one that is too large, and option_error for features that it would not read.
  simple_graph fitted_form(const simple_graph& graph) const;
};

/// In the order of the enumeration.
std::span<const estimator> estimator_table();

const estimator& estimator_of(method how);

}  // namespace edgeprob::detail
