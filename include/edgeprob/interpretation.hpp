#pragma once

// What a BGL graph does not say about itself. See docs/library.md.

#include <tuple>
#include <utility>

namespace edgeprob {

namespace detail {

enum class aspect { shape, index, unobserved, features };

struct symmetrizing {
  static constexpr aspect settles = aspect::shape;
};

struct keeping_directions {
  static constexpr aspect settles = aspect::shape;
};

template <class SideMap>
struct given_sides {
  static constexpr aspect settles = aspect::shape;
  SideMap sides;
};

template <class IndexMap>
struct given_index {
  static constexpr aspect settles = aspect::index;
  IndexMap index;
};

template <class Pairs>
struct given_unobserved {
  static constexpr aspect settles = aspect::unobserved;
  Pairs unobserved;
};

template <class... Maps>
struct given_features {
  static constexpr aspect settles = aspect::features;
  std::tuple<Maps...> features;
};

template <aspect Which, class... Parts>
inline constexpr bool settled_by = ((Parts::settles == Which) || ...);

}  // namespace detail

/// The optional argument that follows the graph in every algorithm: one of the six below, or several joined
/// by `|`, as in `with_sides(partition) | with_unobserved(pairs)`.
template <class... Parts>
struct interpretation : Parts... {
  template <class... More>
  friend auto operator|(interpretation first, interpretation<More...> second) {
    static_assert(!(detail::settled_by<More::settles, Parts...> || ...),
                  "give at most one index, one range of unobserved pairs, one list of features, and "
                  "one of symmetrize, keep_directions and with_sides");
    return interpretation<Parts..., More...>{static_cast<Parts&&>(first)..., static_cast<More&&>(second)...};
  }
};

using symmetrize_t = interpretation<detail::symmetrizing>;

/// Fits a directed graph as undirected: a pair is an edge if an arc joins it either way.
inline constexpr symmetrize_t symmetrize{};

/// Fits a directed graph as directed even if every arc has its reverse.
inline constexpr interpretation<detail::keeping_directions> keep_directions{};

/// Fits the graph as bipartite. The readable vertex property map takes two values, such as the colours of
/// boost::is_bipartite, and the lesser marks the first side. An arc either way is an edge.
template <class SideMap>
interpretation<detail::given_sides<SideMap>> with_sides(SideMap sides) {
  return {{std::move(sides)}};
}

/// Numbers the vertices in the order of a readable map to distinct integers, which may have gaps. What the
/// map refers to must live as long as the graph must.
template <class IndexMap>
interpretation<detail::given_index<IndexMap>> with_index(IndexMap index) {
  return {{std::move(index)}};
}

/// Takes a range of pairs of vertices for neither edges nor absent, even where the graph joins them. They are
/// ordered if the graph is fitted as directed.
template <class Pairs>
interpretation<detail::given_unobserved<Pairs>> with_unobserved(Pairs pairs) {
  return {{std::move(pairs)}};
}

/// Gives `stacked` what is known of the vertices, in readable vertex property maps. A map's values are
/// numbers, categories (strings or enumerations), or equally long ranges of numbers. A NaN, an empty string
/// or range, and an empty std::optional of any of them are unknown.
template <class Map, class... More>
interpretation<detail::given_features<Map, More...>> with_features(Map map, More... more) {
  return {{{std::move(map), std::move(more)...}}};
}

}  // namespace edgeprob
