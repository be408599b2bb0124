#pragma once

#include <hwy/targets.h>
#include <boost/test/unit_test.hpp>

#include <cstdint>

namespace edgeprob::testing {

/// Runs `test` once on each SIMD target of this machine.
template <class Test>
void on_every_target(const Test& test) {
  struct restore {
    ~restore() { hwy::SetSupportedTargetsForTest(0); }
  } const at_exit;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    BOOST_TEST_CONTEXT(hwy::TargetName(target)) { test(); }
  }
}

}  // namespace edgeprob::testing
