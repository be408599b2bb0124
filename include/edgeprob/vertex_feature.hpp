#pragma once

#include <edgeprob/neighbour_lists.hpp>

#include <string>
#include <vector>

namespace edgeprob {

/// One thing that is known of the vertices apart from their edges, such as an age, a town, or the count of
/// one word. Only the values that say something are listed, so that a wide table of mostly zeros stays small.
struct vertex_feature {
  enum class kind {
    number,    ///< A vertex that is not listed has 0. NaN is unknown.
    category,  ///< The values 0, 1, ... name the categories. That of a vertex that is not listed is unknown.
  };

  struct entry {
    vertex_id vertex;
    double value;
  };

  std::string name;
  kind type = kind::number;
  std::vector<entry> entries = {};  ///< By increasing vertex.
};

}  // namespace edgeprob
