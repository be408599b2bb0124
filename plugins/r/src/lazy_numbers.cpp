#include "lazy_numbers.h"

#include <R_ext/Altrep.h>

#include <algorithm>

namespace edgeprob::r {
namespace {

struct layer {
  estimates owner;
  std::span<const float> values;
  std::size_t transposed_size;  // 0 where rows and columns need no exchange

  double operator[](std::size_t i) const {
    const std::size_t n = transposed_size;
    return values[n == 0 ? i : i % n * n + i / n];
  }
};

// The first datum of such a vector points to its layer. The second is the widened copy, once there is one.
R_altrep_class_t lazy_class;

const layer& layer_of(SEXP x) { return *static_cast<const layer*>(R_ExternalPtrAddr(R_altrep_data1(x))); }

R_xlen_t length(SEXP x) { return std::ssize(layer_of(x).values); }

const void* widened_or_null(SEXP x) {
  SEXP copy = R_altrep_data2(x);
  return copy == R_NilValue ? nullptr : REAL(copy);
}

void* widened(SEXP x, Rboolean /*writable*/) {
  if (widened_or_null(x) == nullptr) {
    R_set_altrep_data2(x, Rf_allocVector(REALSXP, length(x)));
    const layer& from = layer_of(x);
    double* const to = REAL(R_altrep_data2(x));
    if (from.transposed_size == 0) {
      std::ranges::copy(from.values, to);
    } else {
      for (std::size_t i = 0; i < from.values.size(); ++i) to[i] = from[i];
    }
  }
  return REAL(R_altrep_data2(x));
}

double element(SEXP x, R_xlen_t i) {
  const auto* const copy = static_cast<const double*>(widened_or_null(x));
  return copy != nullptr ? copy[i] : layer_of(x)[i];
}

}  // namespace

void register_lazy_numbers(DllInfo* package) {
  lazy_class = R_make_altreal_class("lazy_numbers", "edgeprob", package);
  R_set_altrep_Length_method(lazy_class, length);
  R_set_altvec_Dataptr_method(lazy_class, widened);
  R_set_altvec_Dataptr_or_null_method(lazy_class, widened_or_null);
  R_set_altreal_Elt_method(lazy_class, element);
}

SEXP lazy_numbers(const estimates& fit, quantity which) {
  const bool transposed = fit.covers_all_pairs() && fit.summary().one_sided;
  auto* const source = new layer{fit, fit.values(which), transposed ? fit.graph().vertex_count() : 0};
  SEXP pointer = PROTECT(R_MakeExternalPtr(source, R_NilValue, R_NilValue));
  R_RegisterCFinalizer(pointer, [](SEXP held) { delete static_cast<layer*>(R_ExternalPtrAddr(held)); });
  SEXP numbers = R_new_altrep(lazy_class, pointer, R_NilValue);
  UNPROTECT(1);
  return numbers;
}

}  // namespace edgeprob::r
