#pragma once

#include "io/features/feature_table.hpp"

#include <stop_token>

namespace edgeprob::detail {

/// Gathers a matrix of features, with a row for each vertex. To the readers of matrices it stands for a
/// document_builder, whose members these are.
class feature_matrix {
 public:
  feature_matrix(const source& in, const table_subjects& subjects, std::stop_token stop)
      : in(in), subjects_(subjects), stop_(std::move(stop)), table_{in.name} {}

  const source& in;

  vertex_id declare_matrix(std::size_t rows, std::size_t columns, std::size_t first, const char* place);
  vertex_id numbered(std::string_view word, std::size_t first, std::size_t count, const char* place) const;
  void add_cell(vertex_id row, vertex_id column, double value, const char* place);
  void checkpoint() const;

  /// A cell that was given twice has the sum.
  feature_table finish() &&;

 private:
  const table_subjects& subjects_;
  std::stop_token stop_;
  feature_table table_;
  std::size_t cells_ = 0;
};

/// Each is in the file of its format.
void read_mtx_features(feature_matrix& out);
void read_npy_features(feature_matrix& out);

}  // namespace edgeprob::detail
