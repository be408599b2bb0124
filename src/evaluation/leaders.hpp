#pragma once

// The first few of many links, which are offered from any threads and in any order, each link once.

#include <edgeprob/pair_domain.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <functional>
#include <limits>
#include <mutex>
#include <span>
#include <tuple>
#include <vector>

namespace edgeprob::detail {

struct scored_link {
  vertex_pair pair;
  float score;
  float chance = 0;

  /// The higher chance comes first, then the higher score, and then the pair with the earlier vertices.
  bool operator<(const scored_link& other) const {
    return std::tie(other.chance, other.score, pair.u, pair.v) <
           std::tie(chance, score, other.pair.u, other.pair.v);
  }
};

/// A list of links for each vertex, end to end.
struct vertex_links {
  std::span<const scored_link> of(std::size_t v) const {
    const std::size_t first = v == 0 ? 0 : ends[v - 1];
    return std::span(links).subspan(first, ends[v] - first);
  }

  std::vector<scored_link> links;
  std::vector<std::size_t> ends;
};

/// The first `count` overall.
class leaders {
 public:
  explicit leaders(std::size_t count) : count_(count) {}

  void offer(std::span<const scored_link> links) {
    std::vector<scored_link> hopeful;
    std::ranges::copy_if(links, std::back_inserter(hopeful),
                         [bar = bar_.load()](const scored_link& link) { return link.score >= bar; });
    const std::scoped_lock lock(offering_);
    kept_.insert(kept_.end(), hopeful.begin(), hopeful.end());
    if (kept_.size() / 2 > count_) prune();
  }

  std::vector<scored_link> ranked() && {
    prune();
    std::sort(kept_.begin(), kept_.end());
    return std::move(kept_);
  }

 private:
  void prune() {
    if (kept_.size() <= count_) return;
    const auto end = kept_.begin() + static_cast<std::ptrdiff_t>(count_);
    std::nth_element(kept_.begin(), end, kept_.end());
    bar_ = end->score;
    kept_.erase(end, kept_.end());
  }

  std::size_t count_;
  std::atomic<float> bar_ = -std::numeric_limits<float>::infinity();  ///< No lower score is among the first.
  std::mutex offering_;
  std::vector<scored_link> kept_;
};

/// The first `count` of each vertex. Links come in canonical form, and compete
/// at their source. They do so at their target too with `both_ends`, or if they are undirected.
class vertex_leaders {
 public:
  vertex_leaders(const pair_domain& domain, std::size_t count, bool both_ends)
      : undirected_(domain.shape() == network_shape::undirected),
        both_ends_(both_ends || undirected_),
        vertices_(static_cast<vertex_id>(domain.vertex_count())),
        count_(std::min(count, both_ends && !undirected_ ? 2 * domain.vertex_count() : domain.columns())),
        bars_(both_ends_ ? domain.vertex_count() : domain.rows()),
        heaps_(bars_.size() * count_) {}

  void offer(std::span<const scored_link> links) {
    for (const auto& [pair, score, chance] : links) {
      offer(pair.u, vertices_ + pair.v, score);
      if (both_ends_) offer(pair.v, pair.u < pair.v ? pair.u : 2 * vertices_ + pair.u, score);
    }
  }

  /// Vertex by vertex. An undirected link has that vertex first.
  vertex_links ranked() && {
    vertex_links all;
    all.links.reserve(heaps_.size());
    for (vertex_id own = 0; own < bars_.size(); ++own) {
      std::ranges::sort(heap_of(own), std::greater());
      for (const key held : heap_of(own)) {
        if (held == 0) break;
        const vertex_id place = ~static_cast<vertex_id>(held), other = place % vertices_;
        const bool leads = undirected_ || place / vertices_ == 1;
        all.links.push_back({leads ? vertex_pair{own, other} : vertex_pair{other, own}, score_of(held)});
      }
      all.ends.push_back(all.links.size());
    }
    return all;
  }

 private:
  /// The bits of the score and then those of the link's place, inverted: so the first link has the greatest,
  /// and 0 is an empty place. In the order of ties, a vertex has n places for links from earlier vertices, n
  /// for those from itself, and n for those from later ones.
  using key = std::uint64_t;

  static constexpr std::uint32_t sign = 1U << 31U;

  /// Bits that are in the order of the scores.
  static std::uint32_t bits_of(float score) {
    const auto bits = std::bit_cast<std::uint32_t>(score);
    return score < 0 ? ~bits : bits | sign;
  }
  static float score_of(key link) {
    const auto bits = static_cast<std::uint32_t>(link >> 32U);
    return std::bit_cast<float>(bits < sign ? ~bits : bits ^ sign);
  }

  std::span<key> heap_of(vertex_id u) { return {heaps_.data() + u * count_, count_}; }

  void offer(vertex_id own, vertex_id place, float score) {
    if (bits_of(score) < bars_[own].load(std::memory_order_relaxed)) return;
    const key link = key{bits_of(score)} << 32U | ~place;
    const std::scoped_lock lock(offering_[own % offering_.size()]);
    const std::span<key> heap = heap_of(own);
    if (link < heap.front()) return;
    std::ranges::pop_heap(heap, std::greater());
    heap.back() = link;
    std::ranges::push_heap(heap, std::greater());
    bars_[own].store(static_cast<std::uint32_t>(heap.front() >> 32U), std::memory_order_relaxed);
  }

  bool undirected_;
  bool both_ends_;
  vertex_id vertices_;
  std::size_t count_;
  std::vector<std::atomic<std::uint32_t>>
      bars_;                ///< The score of each last link, which turns most offers away.
  std::vector<key> heaps_;  ///< Each has its last link on top.
  std::array<std::mutex, 256> offering_;
};

}  // namespace edgeprob::detail
