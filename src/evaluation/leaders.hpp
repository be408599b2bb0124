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

/// The first `count` of each row of a domain, by scores that are not negative. Links come in canonical form,
/// and an undirected one competes at both of its ends.
class row_leaders {
 public:
  row_leaders(const pair_domain& domain, std::size_t count)
      : both_ends_(domain.shape() == network_shape::undirected),
        count_(std::min(count, domain.columns())),
        heaps_(domain.rows() * count_),
        bars_(domain.rows()) {}

  void offer(std::span<const scored_link> links) {
    for (const auto& [pair, score, chance] : links) {
      offer(pair.u, pair.v, score);
      if (both_ends_) offer(pair.v, pair.u, score);
    }
  }

  /// Row by row, each with its own vertex first.
  std::vector<scored_link> ranked() && {
    std::vector<scored_link> links;
    links.reserve(heaps_.size());
    for (vertex_id u = 0; u < bars_.size(); ++u) {
      std::ranges::sort(heap_of(u), std::greater());
      for (const key held : heap_of(u))
        if (held != 0) links.push_back({{u, ~static_cast<vertex_id>(held)}, score_of(held)});
    }
    return links;
  }

 private:
  /// The bits of the score and then those of the other end, inverted: so the first link has the greatest, and
  /// 0 is an empty place.
  using key = std::uint64_t;

  static key key_of(float score, vertex_id v) {
    return key{std::bit_cast<std::uint32_t>(score > 0 ? score : 0)} << 32U | ~v;
  }
  static float score_of(key link) { return std::bit_cast<float>(static_cast<std::uint32_t>(link >> 32U)); }

  std::span<key> heap_of(vertex_id u) { return {heaps_.data() + u * count_, count_}; }

  void offer(vertex_id u, vertex_id v, float score) {
    if (score < bars_[u].load(std::memory_order_relaxed)) return;
    const std::scoped_lock lock(offering_[u % offering_.size()]);
    const std::span<key> heap = heap_of(u);
    if (key_of(score, v) < heap.front()) return;
    std::ranges::pop_heap(heap, std::greater());
    heap.back() = key_of(score, v);
    std::ranges::push_heap(heap, std::greater());
    bars_[u].store(score_of(heap.front()), std::memory_order_relaxed);
  }

  bool both_ends_;
  std::size_t count_;
  std::vector<key> heaps_;                ///< Each has its last link on top.
  std::vector<std::atomic<float>> bars_;  ///< The score of that link, which turns most offers away.
  std::array<std::mutex, 256> offering_;
};

}  // namespace edgeprob::detail
