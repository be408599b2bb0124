#pragma once

// R has no 32-bit numbers. These vectors read a fit's own, and are widened only when R wants them all.

#include <edgeprob/estimates.hpp>

#ifndef R_NO_REMAP
#define R_NO_REMAP
#endif
#include <R_ext/Rdynload.h>
#include <Rinternals.h>

namespace edgeprob::r {

void register_lazy_numbers(DllInfo* package);

/// A numeric vector of fit.values(which), by columns if that is a matrix. It is saved as an ordinary one.
SEXP lazy_numbers(const estimates& fit, quantity which);

}  // namespace edgeprob::r
