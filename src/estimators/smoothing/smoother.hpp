#pragma once

#include "estimators/smoothing/cross_validation.hpp"
#include "estimators/surface.hpp"
#include "neighbourhoods/neighbourhoods.hpp"

#include <edgeprob/options.hpp>

#include <memory>
#include <optional>

namespace edgeprob::detail {

/// Neighbourhood smoothing of one graph whose pairs were all observed. Each result is made when it is first
/// asked for. It refers to its arguments, and is for one thread.
class smoother {
 public:
  /// Unless the engine is kept for the sided quantities, leave_one_out() frees it.
  smoother(const simple_graph& graph, const options& settings, bool keep_engine = false)
      : graph_(graph),
        settings_(settings),
        keep_engine_(keep_engine),
        run_(settings.stop, settings.on_progress) {}

  /// The peak bytes of tuning alone.
  static std::size_t tuning_bytes(const simple_graph& graph, const options& settings);

  /// The peak bytes of making an estimate, and then holding it with `beside` more.
  static std::size_t bytes(const simple_graph& graph, const options& settings, std::size_t beside,
                           bool keep_engine);

  const edgeprob::tuning& tuning() { return sizes().report; }
  const std::shared_ptr<const surface>& leave_one_out();
  std::shared_ptr<const surface> classical();

  const neighbourhoods& engine();
  const tuned_sizes& sizes();

 private:
  const simple_graph& graph_;
  const options& settings_;
  bool keep_engine_;
  monitor run_;
  std::optional<neighbourhoods> engine_;
  std::optional<tuned_sizes> sizes_;
  std::shared_ptr<const surface> leave_one_out_;
};

}  // namespace edgeprob::detail
