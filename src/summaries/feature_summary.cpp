#include "summaries/feature_summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace edgeprob::detail {
namespace {

constexpr std::size_t most_shown = 12;

bool is_category(const vertex_feature& feature) { return feature.type == vertex_feature::kind::category; }

std::size_t category_count(const vertex_feature& feature) {
  std::set<double> used;
  for (const vertex_feature::entry& each : feature.entries) used.insert(each.value);
  return used.size();
}

std::string kind_phrase(const vertex_feature& feature) {
  if (!is_category(feature)) return "number";
  const std::size_t count = category_count(feature);
  return count == 1 ? "1 category" : fmt::format("{} categories", count);
}

}  // namespace

std::string features_text(std::span<const vertex_feature> features) {
  std::string text;
  const std::size_t shown = std::min(features.size(), most_shown);
  for (const vertex_feature& feature : features.first(shown))
    text += fmt::format("{}{} ({})", text.empty() ? "features  " : ", ", feature.name, kind_phrase(feature));
  if (const auto rest = features.subspan(shown); !rest.empty()) {
    text += fmt::format(", and {} more ({} of categories)", rest.size(),
                        std::ranges::count_if(rest, is_category));
  }
  return text.empty() ? text : text + '\n';
}

json features_json(std::span<const vertex_feature> features) {
  json all = json::array();
  for (const vertex_feature& feature : features) {
    all.push_back({{"name", feature.name}, {"kind", is_category(feature) ? "category" : "number"}});
    if (is_category(feature)) all.back()["categories"] = category_count(feature);
  }
  return all;
}

}  // namespace edgeprob::detail
