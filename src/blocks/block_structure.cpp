#include "blocks/block_structure.hpp"

#include "blocks/block_posterior.hpp"
#include "graph/checks.hpp"
#include "support/checks.hpp"
#include "support/memory.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace edgeprob {
namespace {

void require_room_for(std::size_t classes, const detail::block_terms& terms) {
  const std::size_t members = terms.members().size();
  const auto refuse = [&](const std::string& reason) {
    throw std::invalid_argument(fmt::format("{} classes were asked for, but {}", classes, reason));
  };
  if (classes < terms.sides())
    throw std::invalid_argument("a bipartite graph needs at least 2 classes, one on each side");
  if (classes > members)
    refuse(fmt::format("the graph has only {} vertices{}", members,
                       members < terms.graph().vertex_count() ? " with edges" : ""));
  if (classes > terms.sides() && terms.featureless()) {
    refuse(fmt::format("nothing tells classes apart in a graph {}",
                       terms.graph().edge_count() == 0 ? "without edges" : "whose edges form one clique"));
  }
}

std::size_t checked(std::size_t index, std::size_t count, std::string_view what) {
  if (index >= count) throw std::out_of_range(fmt::format("{} {} is not in 0..{}", what, index, count - 1));
  return index;
}

}  // namespace

void validate(const block_model_options& settings) {
  if (settings.classes) detail::require_within(*settings.classes, 1, block_class_limit, "classes");
  detail::require_within(settings.max_classes, 1, block_class_limit, "max_classes");
  detail::require_proportion(settings.level, "level");
}

detail::block_partition detail::find_classes(const simple_graph& graph, const block_model_options& settings) {
  validate(settings);
  require_fittable(graph);
  const auto classes = static_cast<std::size_t>(settings.classes.value_or(settings.max_classes));
  if (settings.classes) require_room_for(classes, block_terms(graph, settings.model));
  require_memory(search_memory_needed(graph, classes), "the block model");
  return search_blocks(
      graph, {settings.model, classes, settings.classes.has_value(), settings.seed, settings.on_progress},
      monitor(settings.stop, {}));
}

struct block_structure::storage {
  pair_domain domain;
  block_kind model;
  double level;
  bool at_limit;
  detail::block_probabilities probabilities;
  detail::block_posterior posterior;
  detail::block_partition partition;
};

block_structure fit_block_model(const simple_graph& graph, const block_model_options& settings) {
  detail::block_partition partition = detail::find_classes(graph, settings);
  const detail::block_terms terms(graph, settings.model);
  const bool at_limit = !settings.classes && !terms.featureless() &&
                        partition.classes() >= static_cast<std::size_t>(settings.max_classes) &&
                        partition.classes() < terms.members().size();
  return block_structure(std::make_shared<block_structure::storage>(
      block_structure::storage{graph.domain(),
                               settings.model,
                               settings.level,
                               at_limit,
                               {graph, settings.model, partition.labels, partition.counts},
                               detail::sample_posterior(terms, partition, settings),
                               std::move(partition)}));
}

const pair_domain& block_structure::domain() const noexcept { return data_->domain; }
block_kind block_structure::model() const noexcept { return data_->model; }
double block_structure::level() const noexcept { return data_->level; }
std::size_t block_structure::classes() const noexcept { return data_->partition.classes(); }
std::span<const int> block_structure::labels() const noexcept { return data_->partition.labels; }
double block_structure::score() const noexcept { return data_->partition.score; }
std::span<const double> block_structure::scores() const noexcept { return data_->partition.scores; }
bool block_structure::at_limit() const noexcept { return data_->at_limit; }

std::size_t block_structure::size(std::size_t which) const {
  return static_cast<std::size_t>(data_->partition.counts.of_class[checked(which, classes(), "class")].size);
}

int block_structure::side(std::size_t which) const {
  return data_->partition.counts.of_class[checked(which, classes(), "class")].side;
}

bool block_structure::is_possible(std::size_t a, std::size_t b) const {
  return side(a) != side(b) || !domain().is_bipartite();
}

std::span<const double> block_structure::memberships(std::size_t v) const {
  return std::span(data_->posterior.memberships)
      .subspan(checked(v, labels().size(), "vertex") * classes(), classes());
}

double block_structure::certainty(std::size_t v) const {
  const std::span<const double> shares = memberships(v);
  return labels()[v] == no_class ? 0 : shares[labels()[v]];
}

const block_estimate& block_structure::block(std::size_t a, std::size_t b) const {
  return data_->posterior.blocks[checked(a, classes(), "class") * classes() + checked(b, classes(), "class")];
}

double block_structure::probability(std::size_t u, std::size_t v) const {
  checked(std::max(u, v), labels().size(), "vertex");
  return domain().is_possible(u, v) ? data_->probabilities(u, v) : 0;
}

}  // namespace edgeprob
