// Only the k whose gap is within 1 of the largest decide where a pair's distance moves. Where they are few,
// as in dense graphs, their rows of A give the moves in all columns at once. Where they are many, the two
// vertices' rows of A differ in few columns, and each of those is tested against bit sets of the k.

#include "kernels/repair.hpp"

#include "kernels/bits.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/repair.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace edgeprob::detail::HWY_NAMESPACE {
namespace {

using counts = lanes_of<std::uint16_t>;
using sets = lanes_of<std::uint64_t>;

class row_repair {
 public:
  row_repair(const simple_graph& graph, const matrix<std::uint16_t>& two_hops, const gap_rows& gaps,
             row_moves& moves)
      : graph_(graph),
        two_hops_(two_hops),
        moves_(moves),
        i_(moves.row),
        words_(moves.words),
        used_words_(tile_count(graph.vertex_count())),
        chunk_words_(words_per_chunk(graph.vertex_count())),
        distance_(gaps.distance[i_ % tile_side]),
        runner_up_(gaps.runner_up[i_ % tile_side]),
        chunks_(gaps.chunks[i_ % tile_side]),
        sets_(set_count * words_),
        deciders_(graph.vertex_count()) {
    std::fill_n(set(others), used_words_, ~std::uint64_t{0});
    set(others)[used_words_ - 1] >>= used_words_ * 64 - graph.vertex_count();
    set(others)[i_ / 64] &= ~bit(i_);
  }

  /// Fills the masks of a candidate, and lists its jumps.
  void repair_candidate(std::size_t index) {
    const std::size_t l = moves_.candidates[index].vertex;
    split_columns(l);
    if (few_deciders(l)) {
      move_by_deciders(distance_[l], moves_.holds(index), moves_.falls(index));
      jump_by_deciders(l);
    } else {
      move_by_columns(l, moves_.holds(index), moves_.falls(index));
    }
  }

  /// Lists the jump of a vertex that is too far for anything else.
  void repair_outsider(std::size_t l) {
    if (runner_up_[l] > small_gap) {
      list_deciders(l);
      jump_by_deciders(l);
    } else {
      classify_gaps(l);
      jump_by_scan(l);
    }
  }

  void prefetch(std::size_t l) const {
    const std::uint16_t* const row = two_hops_[l];
    for (unsigned chunks = chunks_[l], count = 0; chunks != 0 && count < 4; chunks &= chunks - 1, ++count) {
      const std::uint16_t* const chunk = row + std::countr_zero(chunks) * chunk_words_ * 64;
      for (std::size_t line = 0; line < std::min<std::size_t>(2 * chunk_words_, 6); ++line) {
        __builtin_prefetch(chunk + 32 * line);
      }
    }
  }

 private:
  /// Up to this, most gaps tie.
  static constexpr unsigned small_gap = 2;

  enum set_name {
    others,         // the vertices but i
    only_mine,      // the columns with delta = +1
    only_theirs,    // the columns with delta = -1
    either,         // both of those
    largest_above,  // the k with D[k] = m, the distance
    largest_below,  // D[k] = -m
    near_above,     // D[k] >= m - 1
    near_below,     // D[k] <= 1 - m
    set_count
  };

  struct decider {
    std::uint32_t k;
    int difference;
  };

  std::uint64_t* set(std::size_t name) { return &sets_[name * words_]; }
  std::span<const decider> deciders() const { return {deciders_.data(), decider_count_}; }
  int delta(std::size_t l, std::size_t j) const {
    return int{graph_.has_edge(i_, j)} - int{graph_.has_edge(l, j)};
  }

  /// Calls visit(word, the k of that word that count) over the chunks that can hold deciders.
  template <class Visit>
  HWY_INLINE void for_each_deciding_word(std::size_t l, const Visit& visit) {
    for (unsigned chunks = chunks_[l]; chunks != 0; chunks &= chunks - 1) {
      const std::size_t first = std::countr_zero(chunks) * chunk_words_;
      for (std::size_t w = first; w < std::min(used_words_, first + chunk_words_); ++w) {
        visit(w, set(others)[w] & ~(w == l / 64 ? bit(l) : 0));
      }
    }
  }

  void split_columns(std::size_t l) {
    const sets d;
    for (std::size_t w = 0; w < words_; w += hn::Lanes(d)) {
      const auto mine = hn::Load(d, &graph_.row(i_)[w]);
      const auto theirs = hn::Load(d, &graph_.row(l)[w]);
      hn::Store(hn::AndNot(theirs, mine), d, set(only_mine) + w);
      hn::Store(hn::AndNot(mine, theirs), d, set(only_theirs) + w);
      hn::Store(hn::Xor(mine, theirs), d, set(either) + w);
    }
  }

  /// Whether to work decider by decider, in which case they are listed.
  bool few_deciders(std::size_t l) {
    const auto differing = [&] {
      std::size_t count = 0;
      for (std::size_t w = 0; w < used_words_; ++w) count += std::popcount(set(either)[w]);
      return count;
    };
    if (runner_up_[l] <= small_gap && differing() <= 64) return false;
    list_deciders(l);
    return decider_count_ <= 16 || decider_count_ <= 2 * differing();
  }

  /// Every k with a gap of at least runner_up - 1: enough to find even a jump's distance.
  void list_deciders(std::size_t l) {
    const counts d;
    const std::uint16_t* const mine = two_hops_[i_];
    const std::uint16_t* const theirs = two_hops_[l];
    const auto least = hn::Set(d, std::max<int>(runner_up_[l], 1) - 1);
    decider* next = deciders_.data();
    for_each_deciding_word(l, [&](std::size_t w, std::uint64_t valid) HWY_ATTR {
      const std::uint64_t small = word_where(d, [&](std::size_t lane) HWY_ATTR {
        return hn::Lt(gap_between(hn::Load(d, mine + w * 64 + lane), hn::Load(d, theirs + w * 64 + lane)),
                      least);
      });
      for_each_bit(valid & ~small, w * 64, [&](std::uint32_t k) { *next++ = {k, mine[k] - theirs[k]}; });
    });
    decider_count_ = static_cast<std::size_t>(next - deciders_.data());
  }

  /// The gap at k grows in the columns j that are joined to k and whose delta has not the sign of D[k]. The
  /// distance rises if a largest gap grows, and falls if all of them shrink and no gap of m - 1 grows.
  void move_by_deciders(int m, std::uint64_t* holds, std::uint64_t* falls) {
    const sets d;
    for (std::size_t w = 0; w < words_; w += hn::Lanes(d)) {
      const auto differing = hn::Load(d, set(either) + w);
      auto rises = hn::Zero(d);
      auto fall = m == 0 ? rises : differing;
      std::size_t seen = 0;
      for (const auto& [k, difference] : deciders()) {
        const std::size_t side = difference < 0 ? only_mine : difference > 0 ? only_theirs : either;
        const auto joined = hn::Load(d, &graph_.row(k)[w]);
        const auto grows = hn::And(joined, hn::Load(d, set(side) + w));
        const auto if_largest = hn::Set(d, std::abs(difference) == m ? ~std::uint64_t{0} : 0);
        const auto if_near = hn::Set(d, std::abs(difference) >= m - 1 ? ~std::uint64_t{0} : 0);
        rises = hn::Or(rises, hn::And(grows, if_largest));
        fall = hn::AndNot(hn::Or(hn::And(grows, if_near), hn::AndNot(joined, if_largest)), fall);
        // In regular graphs a quarter of the k decide, but the first few settle every column.
        if (++seen % 32 == 0 && !any_bit(d, hn::Xor(rises, differing))) break;
      }
      hn::Store(hn::Not(rises), d, holds + w);
      hn::Store(fall, d, falls + w);
    }
  }

  void add_jump(std::size_t l, std::size_t j, unsigned to) {
    if (to >= distance_[l] || to > moves_.reach) return;
    moves_.jumps.push_back({static_cast<std::uint16_t>(l), static_cast<std::uint16_t>(j), distance_[l],
                            static_cast<std::uint16_t>(to)});
  }

  /// The masks never show a fall in the column of a largest gap, as no vertex is joined to itself.
  void jump_by_deciders(std::size_t l) {
    const int m = distance_[l];
    for (const decider& column : deciders()) {
      if (std::abs(column.difference) != m) continue;
      const int shift = delta(l, column.k);
      int to = 0;
      for (const auto& [k, difference] : deciders()) {
        const int gap = std::abs(difference - shift * int{graph_.has_edge(column.k, k)});
        to = std::max(to, k == column.k ? 0 : gap);
        if (to >= m) break;
      }
      add_jump(l, column.k, to);
    }
  }

  void classify_gaps(std::size_t l) {
    const counts d;
    std::fill_n(set(largest_above), 4 * words_, 0);
    const auto one = hn::Set(d, 1);
    const auto largest = hn::Set(d, distance_[l]);
    const auto near = hn::SaturatedSub(largest, one);
    for_each_deciding_word(l, [&](std::size_t w, std::uint64_t valid) HWY_ATTR {
      const std::uint16_t* const mine = two_hops_[i_] + w * 64;
      const std::uint16_t* const theirs = two_hops_[l] + w * 64;
      const auto exceeds = [&](const std::uint16_t* a, const std::uint16_t* b, hn::Vec<counts> by) HWY_ATTR {
        return valid & word_where(d, [&](std::size_t lane) HWY_ATTR {
                 return hn::Lt(hn::Load(d, b + lane),
                               hn::SaturatedSub(hn::Add(hn::Load(d, a + lane), one), by));
               });
      };
      const std::uint64_t classes[] = {exceeds(mine, theirs, largest), exceeds(theirs, mine, largest),
                                       exceeds(mine, theirs, near), exceeds(theirs, mine, near)};
      for (std::size_t c = 0; c < 4; ++c) set(largest_above + c)[w] = classes[c];
    });
  }

  void move_by_columns(std::size_t l, std::uint64_t* holds, std::uint64_t* falls) {
    std::fill_n(holds, words_, ~std::uint64_t{0});
    std::fill_n(falls, words_, 0);
    classify_gaps(l);
    const std::size_t jumped = jump_by_scan(l);
    for_each_bit({set(either), used_words_}, [&](std::size_t j) HWY_ATTR {
      if (j == jumped) return;
      const int move = move_in_column(j);
      holds[j / 64] ^= move > 0 ? bit(j) : 0;
      falls[j / 64] |= move < 0 && distance_[l] > 0 ? bit(j) : 0;
    });
  }

  /// +1, 0 or -1, for a column with delta != 0 that is not the only one with the largest gap.
  int move_in_column(std::size_t j) {
    const sets d;
    const bool mine = graph_.has_edge(i_, j);
    const std::uint64_t* const growing = set(mine ? largest_below : largest_above);
    const std::uint64_t* const near_growing = set(mine ? near_below : near_above);
    const std::uint64_t* const shrinking = set(mine ? largest_above : largest_below);
    auto rises = hn::Zero(d), stands = rises;
    for (std::size_t w = 0; w < words_; w += hn::Lanes(d)) {
      const auto joined = hn::Load(d, &graph_.row(j)[w]);
      const auto itself = hn::IfThenElseZero(hn::Eq(hn::Iota(d, w), hn::Set(d, j / 64)), hn::Set(d, bit(j)));
      const auto grows = hn::Load(d, growing + w);
      const auto unmoved = hn::AndNot(hn::Or(joined, itself), hn::Or(grows, hn::Load(d, shrinking + w)));
      rises = hn::Or(rises, hn::And(joined, grows));
      stands = hn::Or(stands, hn::Or(unmoved, hn::And(joined, hn::Load(d, near_growing + w))));
    }
    return int{any_bit(d, rises)} - int{!any_bit(d, stands)};
  }

  /// If one k alone has the largest gap, lists its jump and returns it; otherwise returns i.
  std::size_t jump_by_scan(std::size_t l) {
    if (runner_up_[l] == distance_[l]) return i_;
    std::size_t count = 0, j = 0;
    for (std::size_t w = 0; w < used_words_; ++w) {
      const std::uint64_t largest = set(largest_above)[w] | set(largest_below)[w];
      count += std::popcount(largest);
      j = largest != 0 ? w * 64 + std::countr_zero(largest) : j;
    }
    if (count != 1) return i_;

    const counts d;
    const int shift = delta(l, j);
    const auto from_mine = hn::Set(d, shift > 0), from_theirs = hn::Set(d, shift < 0);
    auto to = hn::Zero(d);
    for_each_deciding_word(l, [&](std::size_t w, std::uint64_t valid) HWY_ATTR {
      valid &= ~(w == j / 64 ? bit(j) : 0);
      for (std::size_t lane = 0, k = w * 64; lane < 64; lane += hn::Lanes(d), k += hn::Lanes(d)) {
        const auto joined = from_bits(d, graph_.row(j).data(), k);
        const auto mine = hn::Sub(hn::Load(d, two_hops_[i_] + k), hn::IfThenElseZero(joined, from_mine));
        const auto theirs = hn::Sub(hn::Load(d, two_hops_[l] + k), hn::IfThenElseZero(joined, from_theirs));
        const std::uint64_t counted = valid >> lane;
        to = hn::Max(to, hn::IfThenElseZero(from_bits(d, &counted, 0), gap_between(mine, theirs)));
      }
    });
    add_jump(l, j, hn::GetLane(hn::MaxOfLanes(d, to)));
    return j;
  }

  const simple_graph& graph_;
  const matrix<std::uint16_t>& two_hops_;
  row_moves& moves_;
  std::size_t i_;
  std::size_t words_;
  std::size_t used_words_;
  std::size_t chunk_words_;
  const std::uint16_t* distance_;
  const std::uint16_t* runner_up_;
  const std::uint16_t* chunks_;
  buffer<std::uint64_t> sets_;
  buffer<decider> deciders_;
  std::size_t decider_count_ = 0;
};

/// The vertices whose entry is at most `limit`, in increasing order.
std::vector<std::uint16_t> vertices_within(const std::uint16_t* entries, std::size_t vertices,
                                           std::size_t limit) {
  const counts d;
  const auto most = hn::Set(d, std::min<std::size_t>(limit, no_distance - 1));
  std::vector<std::uint16_t> found(vertices);
  std::size_t count = 0;
  for (std::size_t first = 0; first < vertices; first += 64) {
    const auto beyond = [&](std::size_t lane)
                            HWY_ATTR { return hn::Gt(hn::Load(d, entries + first + lane), most); };
    for_each_bit(~word_where(d, beyond), first, [&](std::size_t l) { found[count++] = l; });
  }
  found.resize(count);
  return found;
}

/// A counting sort.
void list_by_distance(const std::vector<std::uint16_t>& vertices, const std::uint16_t* distance,
                      std::size_t limit, std::vector<row_moves::candidate>& sorted) {
  std::vector<std::uint32_t> starts(limit + 2);
  for (const std::uint16_t l : vertices) ++starts[distance[l] + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  sorted.resize(vertices.size());
  for (const std::uint16_t l : vertices) sorted[starts[distance[l]]++] = {l, distance[l]};
}

}  // namespace

void find_moves(const simple_graph& graph, const matrix<std::uint16_t>& two_hops, const gap_rows& gaps,
                std::size_t size, row_moves& moves) {
  const std::size_t n = graph.vertex_count();
  const std::uint16_t* const distance = gaps.distance[moves.row % tile_side];

  // Whichever j is left out, `size` of the size + 1 nearest remain, and each is at most 1 farther.
  const std::size_t slack = moves.repaired ? 1 : 0;
  moves.reach = nearest_distance(distance, n, size + slack) + slack;
  const std::size_t limit = moves.reach + slack;
  list_by_distance(vertices_within(distance, n, limit), distance, limit, moves.candidates);
  moves.jumps.clear();
  if (!moves.repaired) return;

  constexpr std::size_t ahead = 3;
  row_repair repair(graph, two_hops, gaps, moves);
  for (std::size_t index = 0; index < moves.candidates.size(); ++index) {
    if (index + ahead < moves.candidates.size()) repair.prefetch(moves.candidates[index + ahead].vertex);
    repair.repair_candidate(index);
  }
  for (std::size_t index = 0; index < moves.candidates.size(); ++index) {  // l is no neighbour in column l
    const std::size_t l = moves.candidates[index].vertex;
    moves.holds(index)[l / 64] |= bit(l);
    moves.falls(index)[l / 64] &= ~bit(l);
  }

  std::vector<std::uint16_t> outsiders = vertices_within(gaps.runner_up[moves.row % tile_side], n, limit);
  std::erase_if(outsiders, [&](std::size_t l) { return distance[l] <= limit; });
  for (std::size_t index = 0; index < outsiders.size(); ++index) {
    if (index + ahead < outsiders.size()) repair.prefetch(outsiders[index + ahead]);
    repair.repair_outsider(outsiders[index]);
  }
}

}  // namespace edgeprob::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace edgeprob::detail {

HWY_EXPORT(find_moves);

void find_moves(const simple_graph& graph, const matrix<std::uint16_t>& two_hops, const gap_rows& gaps,
                std::size_t row, std::size_t size, bool leave_out, row_moves& moves) {
  moves.row = row;
  moves.repaired = leave_out;
  HWY_DYNAMIC_DISPATCH(find_moves)(graph, two_hops, gaps, size, moves);
}

}  // namespace edgeprob::detail
#endif
