#pragma once

#include <functional>
#include <string_view>

namespace edgeprob {

/// How far a long call has come. Stages follow one another, and each runs from 0 to 1.
struct progress {
  std::string_view stage;  ///< A string literal, such as "distances".
  double fraction;
};

/// Called from any worker thread, but never from two at once. An exception that it throws ends the call.
using progress_callback = std::function<void(const progress&)>;

}  // namespace edgeprob
