#pragma once

// From vertex property maps to the core's features.

#include <edgeprob/detail/vertex_numbering.hpp>
#include <edgeprob/errors.hpp>
#include <edgeprob/vertex_feature.hpp>

#include <concepts>
#include <iterator>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace edgeprob::detail {

template <class Value>
concept numeric_value = std::is_arithmetic_v<Value>;

template <class Value>
concept category_value = std::is_enum_v<Value> || std::convertible_to<Value, std::string_view>;

template <class Value>
concept range_of_numbers = !category_value<Value> && requires(const Value& values) {
  requires numeric_value<std::remove_cvref_t<decltype(*std::begin(values))>>;
  std::end(values);
};

/// A value that is always known, and one that may be unknown, in one form.
template <class Value>
const Value* if_known(const Value& value) {
  return &value;
}

template <class Value>
const Value* if_known(const std::optional<Value>& value) {
  return value ? &*value : nullptr;
}

template <class Map>
using known_value_of = std::remove_cvref_t<decltype(*if_known(std::declval<value_of<Map>>()))>;

template <class Map, class Graph>
concept feature_map = readable_vertex_map<Map, Graph> &&
    (numeric_value<known_value_of<Map>> || category_value<known_value_of<Map>> ||
     range_of_numbers<known_value_of<Map>>);

/// Gathers the features of one map, vertex by vertex.
class feature_gatherer {
 public:
  feature_gatherer(std::vector<vertex_feature>& features, std::size_t position)
      : features_(features), first_(features.size()), name_("map " + std::to_string(position)) {}

  /// A null pointer is an unknown value.
  template <category_value Value>
  void add(vertex_id v, const Value* value) {
    if (v == 0) features_.push_back({name_, vertex_feature::kind::category});
    std::string label = value != nullptr ? label_of(*value) : "";
    if (label.empty()) return;
    const auto known = categories_.try_emplace(std::move(label), categories_.size()).first;
    features_.back().entries.push_back({v, static_cast<double>(known->second)});
  }

  template <numeric_value Value>
  void add(vertex_id v, const Value* value) {
    add_numbers(v, value, value != nullptr ? value + 1 : value);
  }

  template <range_of_numbers Values>
  void add(vertex_id v, const Values* values) {
    values != nullptr ? add_numbers(v, std::begin(*values), std::end(*values)) : add<double>(v, nullptr);
  }

 private:
  static constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

  template <category_value Value>
  static std::string label_of(const Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      return std::to_string(static_cast<std::underlying_type_t<Value>>(value));
    } else {
      if constexpr (std::is_pointer_v<Value>) {
        if (value == nullptr) return "";
      }
      return std::string(std::string_view(value));
    }
  }

  template <class Iterator, class Sentinel>
  void add_numbers(vertex_id v, Iterator next, Sentinel end) {
    row_.clear();
    for (; next != end; ++next) row_.push_back(static_cast<double>(*next));
    if (width() == 0 && !row_.empty()) begin_at(v);
    if (row_.empty()) row_.assign(width(), unknown);
    if (row_.size() != width()) {
      throw graph_error("the ranges of " + name_ + " of with_features must be equally long, but have " +
                        std::to_string(width()) + " and " + std::to_string(row_.size()) + " numbers");
    }
    for (std::size_t k = 0; k < row_.size(); ++k)
      if (row_[k] != 0) features_[first_ + k].entries.push_back({v, row_[k]});
  }

  /// The first vertex with any numbers says how many there are.
  void begin_at(vertex_id v) {
    vertex_feature so_far{name_};
    for (vertex_id earlier = 0; earlier < v; ++earlier) so_far.entries.push_back({earlier, unknown});
    features_.insert(features_.end(), row_.size(), so_far);
  }

  std::size_t width() const { return features_.size() - first_; }

  std::vector<vertex_feature>& features_;
  std::size_t first_;
  std::string name_;
  std::map<std::string, std::size_t> categories_;
  std::vector<double> row_;
};

/// The features that the maps give these vertices, which are numbered in their order.
template <class Graph, class... Maps>
std::vector<vertex_feature> features_of(const std::vector<vertex_of<Graph>>& vertices, const Maps&... maps) {
  static_assert((feature_map<Maps, Graph> && ...),
                "with_features needs readable property maps from the graph's vertices to numbers, strings, "
                "enumerations or ranges of numbers, or to a std::optional of one");
  std::vector<vertex_feature> features;
  std::size_t position = 0;
  const auto gather = [&](const auto& map) {
    feature_gatherer gatherer(features, ++position);
    for (vertex_id v = 0; v < vertices.size(); ++v) gatherer.add(v, if_known(value_at(map, vertices[v])));
  };
  (gather(maps), ...);
  return features;
}

}  // namespace edgeprob::detail
