#pragma once

// What a plugin for another language needs: graphs from its arrays, options by name, summaries as plain
// data, and long calls that leave its main thread free. Link edgeprob::host.
//
// Options are a JSON object whose names are the command's, with underscores. A null takes the default.

#include <edgeprob/errors.hpp>
#include <edgeprob/estimates.hpp>
#include <edgeprob/graphon_grid.hpp>
#include <edgeprob/io/network.hpp>
#include <edgeprob/sampling.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace edgeprob::host {

/// An option is unknown, or its value is of the wrong type.
class signature_error : public option_error {
 public:
  using option_error::option_error;
};

/// How a language writes an argument of a call.
struct argument_syntax {
  std::string_view equals;
  std::string_view yes;
  std::string_view no;
  char quote;
  std::string_view ranking;  ///< The function that ranks links.

  /// For a plugin's option_speller. An option that is only on or off is shown as on.
  std::string spelled(const option_mention& option) const;
};

/// The `name`, `default` and `choices` of `method` and of each of the estimators' options, as JSON.
std::string estimator_options();

/// What a job hands on to the library.
struct control {
  std::stop_token stop = {};
  progress_callback on_progress = {};
};

/// Both functions are called on the thread that calls supervise(), and may throw to stop the job.
struct supervisor {
  std::optional<int> threads = {};
  std::function<void()> check_interrupt = {};
  progress_callback on_progress = {};
};

/// Runs the job on other threads, and has always waited for its end when it returns or throws.
void supervise(const supervisor& host, const std::function<void(const control&)>& job);

/// supervise() for a job that has a result.
template <class Job>
auto supervised(const supervisor& host, const Job& job) {
  std::optional<std::invoke_result_t<Job, const control&>> result;
  supervise(host, [&](const control& wires) { result.emplace(job(wires)); });
  return std::move(*result);
}

/// A NaN is a missing value, and so is the least 32-bit integer, as in R.
struct matrix_view {
  std::size_t rows;
  std::size_t columns;
  bool by_columns;
  std::variant<const std::uint8_t*, const std::int8_t*, const std::int32_t*, const std::int64_t*,
               const float*, const double*>
      elements;
};

/// What a list of entries stands for. A table's rows do not say whether they have a direction. Cells are the
/// elements of a sparse matrix, each given once.
enum class entry_kind { edges, arcs, rows, cells };

struct entry_list {
  std::size_t vertices;
  entry_kind kind;
  std::span<const std::int32_t> sources;
  std::span<const std::int32_t> targets;
  std::optional<std::span<const double>> weights = {};

  /// If set, the sources are among the `vertices` rows of a matrix and the targets among this many columns.
  std::optional<std::size_t> columns = {};

  std::vector<std::string> modes = {};  ///< Any attribute of the vertices that may mark two modes.

  /// Of the vertices and then of any `columns`, for errors and notes.
  std::vector<std::string> names = {};

  /// Of the sources and the targets, if the entries are a table's rows.
  std::vector<std::string> headings = {};
};

struct converted {
  network net;
  std::vector<vertex_id> order;  ///< Each vertex's number in the host's graph; empty if it is the same.
};

// These three shape and fold a graph as the command does, and a matrix that is not square has two sides. They
// take `symmetrize`, `directed` and `bipartite`; false for either of the last two folds that shape. A file
// takes the other options of the readers too. The rest take `min_weight`, and a `weight` of "none".
network from_matrix(const matrix_view& matrix, std::string_view options, const control& wires);
converted from_entries(const entry_list& entries, std::string_view options, const control& wires);
network from_file(const std::filesystem::path& path, std::string_view options, const control& wires);

/// Points out names that look alike, and suggests `directed` or `bipartite` for a list that looks so. It is
/// empty if there is nothing to say.
message advice(const network& net);

network symmetrized(network net);

/// What tells whether a data frame whose second column holds numbers is a matrix or a list of edges.
struct number_table {
  std::vector<std::string> columns;
  std::vector<std::string> row_names;  ///< May be left empty if they are numbers, unless the table is square.
  std::optional<std::string> name_column;  ///< A column before the numbers, which the row names came from.
  std::span<const double> first;           ///< The first two columns of numbers.
  std::span<const double> second;
  std::vector<std::string> text_columns = {};  ///< Any others, which a matrix cannot have.
  bool bipartite = false;                      ///< As the caller has said.
};

/// Throws graph_error if it might well be either.
bool is_matrix(const number_table& table);

/// The positions of the sources and the targets: the columns whose names say so, or else the first two after
/// any that holds saved row names. `heads` has the first cells of each column. Throws file_error if two pairs
/// of columns are as likely.
std::pair<std::size_t, std::size_t> end_columns(const std::vector<std::string>& names,
                                                const std::vector<std::vector<std::string>>& heads,
                                                bool has_row_names);

/// Throws file_error if a column that would be ignored may say which rows are edges. `values` are its
/// distinct ones, of which a few are enough; `weight` names any column of weights.
void check_ignored_column(const std::string& name, const std::vector<std::string>& values,
                          const std::optional<std::string>& weight);

/// The position of the name that the command would take for the weights, among a table's columns of
/// numbers or else among a graph's edge attributes.
std::optional<std::size_t> weight_column(const std::vector<std::string>& names, bool of_table);

/// Throws std::out_of_range for a negative vertex, and std::invalid_argument if the lengths differ.
std::vector<vertex_pair> pairs_of(std::span<const std::int32_t> sources,
                                  std::span<const std::int32_t> targets);

/// In canonical form and increasing order.
std::vector<vertex_pair> unobserved_pairs(const pair_domain& domain);

/// Categories, with a label for each row; or else numbers, of which those that are not listed are 0. A NaN
/// is unknown, and so is a label that is blank or NA.
struct feature_column {
  std::string name;
  std::optional<std::vector<std::string>> labels = {};
  std::vector<std::int32_t> rows = {};
  std::vector<double> values = {};
};

struct feature_frame {
  std::size_t rows;
  std::vector<feature_column> columns;
  std::optional<std::vector<std::string>> names =
      {};  ///< Of the rows, unless they are the vertices in order.

  /// The first column as text, if that may hold the names instead.
  std::optional<std::vector<std::string>> first_column = {};
};

using feature_source = std::variant<feature_frame, std::filesystem::path>;

/// The option that gave them. Attributes are of all the vertices, and the others of one side if there are
/// two.
enum class feature_role { attributes, features, column_features };

struct featured {
  network net;  ///< With the notes of these features alone.
  bool named_by_first_column = false;
  std::vector<std::size_t> added_rows = {};  ///< Those that became vertices, from `first_added` on.
  std::size_t first_added = 0;
};

/// Adds features to a network whose vertices have these names in the host, by the rules of feature_options.
featured with_features(const network& net, std::vector<std::string> names, feature_role role,
                       const feature_source& source, bool add_vertices, const control& wires);

/// The position of a vertex attribute among a graph's. Throws graph_error, which lists them.
std::size_t attribute_position(const std::vector<std::string>& known, const std::string& name);

/// The method defaults as in the command.
estimates estimate(const network& net, std::string_view options, const pair_selection& pairs,
                   const control& wires);

/// What the fit says about itself, as JSON.
std::string summary_json(const estimates& fit, const std::vector<std::string>& names);

/// What a heat map shows.
struct picture {
  vertex_order<> order;
  graphon_grid grid;
};

picture picture_of(const estimates& fit, std::size_t max_cells, const control& wires);

/// What a subcommand prints, with and without --json.
struct summary {
  std::string json;
  message text;
};

/// Runs tune, compare, blocks, theta or tau. The text shows `names`; the JSON lists the vertices in order.
summary analyse(std::string_view subcommand, const network& net, std::vector<std::string> names,
                std::string_view options, const control& wires);

/// One graph of `n` vertices from the `model`, with the options of model_options and of sampling_options,
/// whose shape is set by `directed` or `bipartite`.
graphon_sample simulate(std::string_view options, const control& wires);

summary study(std::string_view name, std::string_view options, const control& wires);

}  // namespace edgeprob::host
