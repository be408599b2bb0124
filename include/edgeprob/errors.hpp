#pragma once

#include <stdexcept>

namespace edgeprob {

// A wrong argument is a plain std::invalid_argument that names it.

/// The graph cannot be used for what was asked, whatever the options: it has too few vertices, say.
class graph_error : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// The job is past a stated limit of size, or needs more memory than there is.
class limit_error : public std::length_error {
 public:
  using std::length_error::length_error;
};

/// The caller's stop token was triggered.
class cancelled : public std::runtime_error {
 public:
  cancelled() : std::runtime_error("cancelled") {}
};

}  // namespace edgeprob
