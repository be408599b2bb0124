// The routines that the R code calls. Vertices are numbered from 1 on its side, and from 0 on this.
// A job runs on other threads, so it must capture no R object: only pointers to their data.

#include <edgeprob/host.hpp>

#include <Rcpp/Lightest>

#include "lazy_numbers.h"

#include <bit>
#include <limits>

namespace edgeprob::r {
namespace {

using Rcpp::as;
using Rcpp::IntegerVector;
using Rcpp::List;
using Rcpp::Named;
using texts = std::vector<std::string>;

std::string spelled(const message& text) {
  static constexpr host::argument_syntax r{
      .equals = " = ", .yes = "TRUE", .no = "FALSE", .quote = '"', .ranking = "missing_links()"};
  return text.spelled([](const option_mention& option) { return r.spelled(option); });
}

template <class Body>
SEXP guarded(const Body& body) {
  BEGIN_RCPP
  try {
    return body();
  } catch (const std::logic_error& error) {
    throw Rcpp::exception(spelled(message_of(error)).c_str(), false);
  } catch (const file_error& error) {
    throw Rcpp::exception(spelled(message_of(error)).c_str(), false);
  }
  END_RCPP
}

/// `how` is the list of run_options().
template <class Job>
auto run(SEXP how, const Job& job) {
  const List settings(how);
  host::supervisor session{.check_interrupt = [] {
    Rcpp::unwindProtect([] {
      R_CheckUserInterrupt();
      return R_NilValue;
    });
  }};
  if (SEXP threads = settings["threads"]; threads != R_NilValue) session.threads = as<int>(threads);
  if (SEXP show = settings["progress"]; show != R_NilValue) {
    session.on_progress = [show](const progress& now) {
      const Rcpp::Function report(show);
      report(std::string(now.stage), now.fraction);
    };
  }
  return host::supervised(session, job);
}

/// R collects garbage by what it has allocated itself, so a loop of fits would pile up unseen.
void count_foreign_memory(std::size_t bytes) {
  constexpr std::size_t budget = std::size_t{512} << 20U;
  static std::size_t unseen = 0;
  if ((unseen += bytes) < budget) return;
  unseen = 0;
  R_gc();
  R_RunPendingFinalizers();
}

template <class T>
Rcpp::XPtr<T> handle(T value) {
  return Rcpp::XPtr<T>(new T(std::move(value)));
}

template <class T>
const T& held(SEXP pointer) {
  return *Rcpp::XPtr<T>(pointer).checked_get();
}

Rcpp::String utf8(const std::string& text) { return {text, CE_UTF8}; }

std::vector<std::int32_t> from_zero(SEXP vertices) {
  auto numbers = as<std::vector<std::int32_t>>(vertices);
  for (std::int32_t& number : numbers) number = std::max(number, 0) - 1;  // NA is the least integer
  return numbers;
}

IntegerVector from_one(const std::vector<vertex_id>& vertices) {
  return {vertices.begin(), vertices.end(), [](int v) { return v + 1; }};
}

std::optional<vertex_id> optional_vertex(SEXP vertex) {
  return vertex == R_NilValue ? std::nullopt : std::optional<vertex_id>(as<int>(vertex) - 1);
}

Rcpp::IntegerMatrix pair_matrix(std::span<const vertex_pair> pairs) {
  Rcpp::IntegerMatrix ends(pairs.size(), 2);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    ends[i] = pairs[i].u + 1;
    ends[pairs.size() + i] = pairs[i].v + 1;
  }
  return ends;
}

std::vector<vertex_pair> pairs_of(SEXP ends) {
  const std::vector numbers = from_zero(ends);
  return host::pairs_of(std::span(numbers).first(numbers.size() / 2),
                        std::span(numbers).last(numbers.size() / 2));
}

/// Each feature as a list of its kind, its vertices and their values, which features_of() reads back.
List feature_list(std::span<const vertex_feature> features) {
  List all(features.size());
  for (std::size_t k = 0; k < features.size(); ++k) {
    const auto& entries = features[k].entries;
    all[k] = List::create(
        static_cast<int>(features[k].type),
        IntegerVector(entries.begin(), entries.end(),
                      [](const auto& each) { return static_cast<int>(each.vertex); }),
        Rcpp::NumericVector(entries.begin(), entries.end(), [](const auto& each) { return each.value; }));
  }
  return all;
}

std::vector<vertex_feature> features_of(const List& saved) {
  std::vector<vertex_feature> features;
  for (const List parts : saved) {
    features.push_back({"", static_cast<vertex_feature::kind>(as<int>(parts[0]))});
    const auto vertices = as<std::vector<vertex_id>>(parts[1]);
    const auto values = as<std::vector<double>>(parts[2]);
    for (std::size_t i = 0; i < vertices.size(); ++i)
      features.back().entries.push_back({vertices[i], values.at(i)});
  }
  return features;
}

/// The whole graph goes to R as well, since a handle does not survive being saved. Its edges are, for each
/// vertex, how many later neighbours (or heads of arcs) it has, and then all of those.
List graph_list(network net) {
  const simple_graph graph = net.graph;
  const pair_domain& domain = graph.domain();
  IntegerVector counts(graph.vertex_count());
  IntegerVector later(Rcpp::no_init(graph.edge_count()));
  int* next = later.begin();
  for (std::size_t u = 0; u < graph.vertex_count(); ++u) {
    const auto neighbours = graph.neighbours(u);
    const auto first = domain.is_directed() ? neighbours.begin() : std::ranges::upper_bound(neighbours, u);
    counts[u] = neighbours.end() - first;
    next = std::transform(first, neighbours.end(), next, [](int v) { return v + 1; });
  }
  count_foreign_memory(2 * sizeof(vertex_id) * (graph.edge_count() + domain.unobserved_count()));
  const Rcpp::String folded = utf8(describe(net.folded));
  Rcpp::CharacterVector notes;
  for (const message& note : net.feature_notes) notes.push_back(utf8(spelled(note)));
  return List::create(Named("handle") = handle(std::move(net)), Named("counts") = counts,
                      Named("later") = later, Named("folded") = folded,
                      Named("shape") = std::string(name_of(domain.shape())),
                      Named("first_side") = static_cast<int>(domain.first_column()),
                      Named("unobserved") = pair_matrix(host::unobserved_pairs(domain)),
                      Named("features") = feature_list(graph.features()), Named("feature_notes") = notes);
}

SEXP from_saved(SEXP shape, SEXP vertices, SEXP first_side, SEXP edges, SEXP unobserved, SEXP features) {
  return guarded([&] {
    const auto n = as<std::size_t>(vertices);
    const auto rows = as<std::size_t>(first_side);
    const bool directed = as<std::string>(shape) == name_of(network_shape::directed);
    const pair_domain domain = directed   ? pair_domain::directed(n)
                               : rows > 0 ? pair_domain::bipartite(rows, n - rows)
                                          : pair_domain::undirected(n);
    const simple_graph graph(domain.with_unobserved(pairs_of(unobserved)), pairs_of(edges));
    return handle(numbered_network(graph.with_features(features_of(features))));
  });
}

SEXP from_matrix(SEXP matrix, SEXP options, SEXP how) {
  return guarded([&] {
    host::matrix_view view{
        static_cast<std::size_t>(Rf_nrows(matrix)), static_cast<std::size_t>(Rf_ncols(matrix)), true, {}};
    if (TYPEOF(matrix) == REALSXP) {
      view.elements = REAL_RO(matrix);
    } else {
      view.elements = TYPEOF(matrix) == LGLSXP ? LOGICAL_RO(matrix) : INTEGER_RO(matrix);
    }
    const auto text = as<std::string>(options);
    return graph_list(run(how, [&](const auto& wires) { return host::from_matrix(view, text, wires); }));
  });
}

std::span<const double> doubles(SEXP numbers) {
  return {REAL_RO(numbers), static_cast<std::size_t>(Rf_xlength(numbers))};
}

/// `given` is a list of the members of host::entry_list.
SEXP from_entries(SEXP given, SEXP options, SEXP how) {
  return guarded([&] {
    const List parts(given);
    const std::vector from = from_zero(parts["sources"]);
    const std::vector to = from_zero(parts["targets"]);
    host::entry_list entries{as<std::size_t>(parts["vertices"]),
                             static_cast<host::entry_kind>(as<int>(parts["kind"])), from, to};
    if (SEXP weights = parts["weights"]; weights != R_NilValue) entries.weights = doubles(weights);
    if (SEXP columns = parts["columns"]; columns != R_NilValue) entries.columns = as<std::size_t>(columns);
    entries.modes = as<texts>(parts["modes"]);
    entries.names = as<texts>(parts["names"]);
    entries.headings = as<texts>(parts["headings"]);
    const auto text = as<std::string>(options);
    auto [net, order] = run(how, [&](const auto& wires) { return host::from_entries(entries, text, wires); });
    return List::create(Named("graph") = graph_list(std::move(net)), Named("order") = from_one(order));
  });
}

SEXP advice(SEXP graph) {
  return guarded([&] { return Rcpp::wrap(spelled(host::advice(held<network>(graph)))); });
}

SEXP with_unobserved(SEXP graph, SEXP pairs) {
  return guarded([&] {
    network net = held<network>(graph);
    net.graph = net.graph.with_unobserved(pairs_of(pairs));
    return graph_list(std::move(net));
  });
}

std::optional<texts> optional_texts(const List& parts, const char* name) {
  if (!parts.containsElementNamed(name) || Rf_isNull(parts[name])) return std::nullopt;
  return as<texts>(parts[name]);
}

/// `given` is a path, or a list of the members of host::feature_frame.
host::feature_source feature_source_of(SEXP given) {
  if (Rf_isString(given) == TRUE) return as<std::string>(given);
  const List parts(given);
  host::feature_frame frame{as<std::size_t>(parts["rows"]),
                            {},
                            optional_texts(parts, "names"),
                            optional_texts(parts, "first_column")};
  for (const List column : as<List>(parts["columns"])) {
    host::feature_column made{as<std::string>(column["name"]), optional_texts(column, "labels")};
    if (!made.labels) {
      made.rows = from_zero(column["rows"]);
      made.values = as<std::vector<double>>(column["values"]);
    }
    frame.columns.push_back(std::move(made));
  }
  return frame;
}

SEXP with_features(SEXP graph, SEXP vertices, SEXP role, SEXP given, SEXP add_vertices, SEXP how) {
  return guarded([&] {
    const auto& net = held<network>(graph);
    const auto names = as<texts>(vertices);
    const auto which = static_cast<host::feature_role>(as<int>(role));
    const host::feature_source source = feature_source_of(given);
    const bool adds = as<bool>(add_vertices);
    host::featured made = run(
        how, [&](const auto& wires) { return host::with_features(net, names, which, source, adds, wires); });
    Rcpp::CharacterVector added(made.added_rows.size());
    for (R_xlen_t k = 0; k < added.size(); ++k) added[k] = utf8(made.net.names[made.first_added + k]);
    return List::create(Named("graph") = graph_list(std::move(made.net)), Named("added") = added,
                        Named("first_added") = static_cast<int>(made.first_added));
  });
}

SEXP attribute_position(SEXP known, SEXP name) {
  return guarded([&] {
    return Rcpp::wrap(static_cast<int>(host::attribute_position(as<texts>(known), as<std::string>(name))) +
                      1);
  });
}

SEXP symmetrized(SEXP graph) {
  return guarded([&] { return graph_list(host::symmetrized(held<network>(graph))); });
}

SEXP pairs_in_file(SEXP graph, SEXP names, SEXP path) {
  return guarded([&] {
    return pair_matrix(read_pairs(as<std::string>(path), {held<network>(graph).graph, as<texts>(names)}));
  });
}

SEXP is_matrix(SEXP columns, SEXP row_names, SEXP name_column, SEXP first, SEXP second, SEXP text_columns,
               SEXP bipartite) {
  return guarded([&] {
    host::number_table table{as<texts>(columns), as<texts>(row_names), {},
                             doubles(first),     doubles(second),      as<texts>(text_columns),
                             as<bool>(bipartite)};
    if (name_column != R_NilValue) table.name_column = as<std::string>(name_column);
    return Rcpp::wrap(host::is_matrix(table));
  });
}

SEXP from_file(SEXP path, SEXP options, SEXP how) {
  return guarded([&] {
    const auto name = as<std::string>(path);
    const auto text = as<std::string>(options);
    return graph_list(run(how, [&](const auto& wires) { return host::from_file(name, text, wires); }));
  });
}

SEXP vertex_names(SEXP graph) {
  return guarded([&] { return Rcpp::wrap(held<network>(graph).names); });
}

SEXP end_columns(SEXP names, SEXP heads, SEXP has_row_names) {
  return guarded([&] {
    const auto ends =
        host::end_columns(as<texts>(names), as<std::vector<texts>>(heads), as<bool>(has_row_names));
    return IntegerVector::create(ends.first + 1, ends.second + 1);
  });
}

SEXP check_ignored_column(SEXP name, SEXP values, SEXP weight) {
  return guarded([&] {
    host::check_ignored_column(
        as<std::string>(name), as<texts>(values),
        Rf_length(weight) == 0 ? std::nullopt : std::optional(as<std::string>(weight)));
    return R_NilValue;
  });
}

/// The package bit64 keeps each integer in the bits of a double, and NA as the least one.
SEXP integer64_digits(SEXP numbers) {
  return guarded([&] {
    Rcpp::CharacterVector digits(Rf_xlength(numbers));
    digits.fill(NA_STRING);
    for (R_xlen_t i = 0; const double bits : doubles(numbers)) {
      const auto number = std::bit_cast<std::int64_t>(bits);
      if (number != std::numeric_limits<std::int64_t>::min()) digits[i] = std::to_string(number);
      ++i;
    }
    return digits;
  });
}

SEXP weight_column(SEXP names, SEXP of_table) {
  return guarded([&] {
    const auto found = host::weight_column(as<texts>(names), as<bool>(of_table));
    return found ? IntegerVector::create(*found + 1) : IntegerVector();
  });
}

pair_selection selection_of(const List& pairs) {
  const auto kind = as<std::string>(pairs["kind"]);
  if (kind == "all") return all_pairs;
  if (kind == "edges") return edges_only;
  if (kind == "listed") return host::pairs_of(from_zero(pairs["sources"]), from_zero(pairs["targets"]));
  const auto share = [&](const char* name) {
    return Rf_isNull(pairs[name]) ? std::nullopt : std::optional(as<double>(pairs[name]));
  };
  return ranked_pairs{as<std::size_t>(pairs["missing"]),
                      as<std::size_t>(pairs["spurious"]),
                      optional_vertex(pairs["vertex"]),
                      as<std::size_t>(pairs["each"]),
                      share("recall"),
                      share("fdr")};
}

List layers_of(const estimates& fit, SEXP dimnames) {
  const pair_domain& domain = fit.graph().domain();
  List layers;
  for (std::size_t i = 0; i < names_of<quantity>.size(); ++i) {
    const auto which = static_cast<quantity>(i);
    if (!fit.has(which)) continue;
    Rcpp::RObject numbers = lazy_numbers(fit, which);
    if (fit.covers_all_pairs()) {
      numbers.attr("dim") = IntegerVector::create(domain.rows(), domain.columns());
      numbers.attr("dimnames") = dimnames;
    }
    layers.push_back(numbers, std::string(name_of(which)));
    count_foreign_memory(fit.values(which).size_bytes());
  }
  return layers;
}

SEXP fit_graph(SEXP graph, SEXP options, SEXP pairs, SEXP labels, SEXP dimnames, SEXP how) {
  return guarded([&] {
    const auto& net = held<network>(graph);
    const auto text = as<std::string>(options);
    const pair_selection wanted = selection_of(pairs);
    const estimates fit =
        run(how, [&](const auto& wires) { return host::estimate(net, text, wanted, wires); });
    return List::create(Named("handle") = handle(fit), Named("values") = layers_of(fit, dimnames),
                        Named("pairs") = pair_matrix(fit.pairs()),
                        Named("ignored_directions") = fit.summary().ignored_directions,
                        Named("summary") = utf8(host::summary_json(fit, as<texts>(labels))));
  });
}

SEXP estimator_options() {
  return guarded([] { return Rcpp::wrap(host::estimator_options()); });
}

SEXP is_live(SEXP pointer) { return Rf_ScalarLogical(R_ExternalPtrAddr(pointer) != nullptr); }

/// A column for each missing link, and then for each spurious one.
SEXP links(SEXP fitted, SEXP request, SEXP how) {
  return guarded([&] {
    const auto& fit = held<estimates>(fitted);
    const auto wanted = std::get<ranked_pairs>(selection_of(request));
    const link_ranking<> found = run(how, [&](const auto& wires) { return fit.links(wanted, wires.stop); });
    Rcpp::NumericMatrix columns(5, found.missing.size() + found.spurious.size());
    double* next = columns.begin();
    for (const auto* const list : {&found.missing, &found.spurious}) {
      for (const auto& [u, v, probability, lower, upper] : *list)
        next = std::ranges::copy(std::array{u + 1.0, v + 1.0, probability, lower, upper}, next).out;
    }
    std::vector<double> count;
    if (const auto& real = found.real)
      count = {real->expected, 1.0 * real->lower, 1.0 * real->upper, real->at_random};
    return List::create(Named("columns") = columns, Named("chances") = found.chances, Named("real") = count,
                        Named("no_better_than_chance") = found.no_better_than_chance);
  });
}

SEXP picture(SEXP fitted, SEXP max_cells, SEXP how) {
  return guarded([&] {
    const auto& fit = held<estimates>(fitted);
    const auto most = as<std::size_t>(max_cells);
    const auto [order, grid] =
        run(how, [&](const auto& wires) { return host::picture_of(fit, most, wires); });
    const auto both = [rows = grid.rows(), columns = grid.columns()](std::size_t grid_axis::*size) {
      return std::vector{static_cast<int>(rows.*size), static_cast<int>(columns.*size)};
    };
    std::vector<int> class_starts;
    for (const class_run& members : order.classes) class_starts.push_back(members.first);
    return List::create(Named("order") = from_one(order.vertices), Named("class_starts") = class_starts,
                        Named("sides") = both(&grid_axis::vertices), Named("cells") = both(&grid_axis::cells),
                        Named("cell_size") = both(&grid_axis::cell_size), Named("observed") = grid.observed,
                        Named("probability") = grid.probability, Named("lower") = grid.lower,
                        Named("upper") = grid.upper);
  });
}

List summary_list(const host::summary& result) {
  return List::create(Named("json") = utf8(result.json), Named("text") = utf8(spelled(result.text)));
}

SEXP analyse(SEXP subcommand, SEXP graph, SEXP vertices, SEXP options, SEXP how) {
  return guarded([&] {
    const auto job = as<std::string>(subcommand);
    const auto& net = held<network>(graph);
    const auto names = as<texts>(vertices);
    const auto text = as<std::string>(options);
    return summary_list(
        run(how, [&](const auto& wires) { return host::analyse(job, net, names, text, wires); }));
  });
}

SEXP run_named_study(SEXP name, SEXP options, SEXP how) {
  return guarded([&] {
    const auto which = as<std::string>(name);
    const auto text = as<std::string>(options);
    return summary_list(run(how, [&](const auto& wires) { return host::study(which, text, wires); }));
  });
}

SEXP simulate(SEXP options, SEXP how) {
  return guarded([&] {
    const auto text = as<std::string>(options);
    const graphon_sample sample = run(how, [&](const auto& wires) { return host::simulate(text, wires); });
    const auto truth = run(how, [&](const auto& wires) { return sample.truth_matrix(wires.stop); });
    return List::create(Named("graph") = graph_list(numbered_network(sample.graph)),
                        Named("positions") = sample.positions, Named("truth") = truth);
  });
}

template <class... Arguments>
R_CallMethodDef routine(const char* name, SEXP (*function)(Arguments...)) {
  return {name, reinterpret_cast<DL_FUNC>(reinterpret_cast<void (*)()>(function)), sizeof...(Arguments)};
}

}  // namespace

extern "C" void R_init_edgeprob(DllInfo* package) {
  static const std::array routines = {routine("from_matrix", from_matrix),
                                      routine("from_entries", from_entries),
                                      routine("from_file", from_file),
                                      routine("from_saved", from_saved),
                                      routine("with_unobserved", with_unobserved),
                                      routine("with_features", with_features),
                                      routine("attribute_position", attribute_position),
                                      routine("advice", advice),
                                      routine("symmetrized", symmetrized),
                                      routine("pairs_in_file", pairs_in_file),
                                      routine("is_matrix", is_matrix),
                                      routine("estimator_options", estimator_options),
                                      routine("vertex_names", vertex_names),
                                      routine("end_columns", end_columns),
                                      routine("check_ignored_column", check_ignored_column),
                                      routine("integer64_digits", integer64_digits),
                                      routine("weight_column", weight_column),
                                      routine("estimate", fit_graph),
                                      routine("is_live", is_live),
                                      routine("links", links),
                                      routine("picture", picture),
                                      routine("analyse", analyse),
                                      routine("study", run_named_study),
                                      routine("simulate", simulate),
                                      R_CallMethodDef{}};
  R_registerRoutines(package, nullptr, routines.data(), nullptr, nullptr);
  R_useDynamicSymbols(package, FALSE);
  register_lazy_numbers(package);
}

}  // namespace edgeprob::r
