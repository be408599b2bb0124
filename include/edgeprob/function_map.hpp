#pragma once

#include <boost/property_map/property_map.hpp>

#include <functional>
#include <memory>
#include <utility>

namespace edgeprob {

/// The readable property map that results hand out. It keeps its values alive, is cheap to copy, and can be
/// default-constructed, as the predicates of a filtered_graph must be.
template <class Key, class Value>
class function_map {
 public:
  using key_type = Key;
  using value_type = Value;
  using reference = Value;
  using category = boost::readable_property_map_tag;

  function_map() = default;
  explicit function_map(std::function<Value(const Key&)> read)
      : read_(std::make_shared<const std::function<Value(const Key&)>>(std::move(read))) {}

  Value operator[](const Key& key) const { return (*read_)(key); }
  friend Value get(const function_map& map, const Key& key) { return map[key]; }

 private:
  std::shared_ptr<const std::function<Value(const Key&)>> read_;
};

}  // namespace edgeprob
