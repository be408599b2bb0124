#pragma once

#include <cstddef>

namespace edgeprob::detail {

/// The cores that the process may run on, or as many as its CPU quota keeps busy.
std::size_t usable_cores();

/// How many threads fit in a quarter of the memory that the process's resource limits leave. TBB cannot
/// recover from a worker that fails to start.
std::size_t affordable_threads();

}  // namespace edgeprob::detail
