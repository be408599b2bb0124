#pragma once

#include <cstddef>

namespace edgeprob::detail {

/// How many threads fit in a quarter of the memory that the process's resource limits leave. TBB cannot
/// recover from a worker that fails to start.
std::size_t affordable_threads();

}  // namespace edgeprob::detail
