// edgeprob._core, on vertices numbered from 0. Arrays cross by the buffer protocol alone, so that one build
// serves every version of NumPy.

#include <edgeprob/errors.hpp>
#include <edgeprob/host.hpp>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

PYBIND11_MAKE_OPAQUE(edgeprob::pair_selection)
PYBIND11_MAKE_OPAQUE(edgeprob::host::feature_source)

namespace py = pybind11;
using namespace edgeprob;

namespace {

std::string spelled(const message& text) {
  static constexpr host::argument_syntax python{
      .equals = "=", .yes = "True", .no = "False", .quote = '\'', .ranking = "links()"};
  return text.spelled([](const option_mention& option) { return python.spelled(option); });
}

/// A read-only vector that keeps its storage alive.
struct array {
  std::shared_ptr<const void> owner;
  const void* data;
  py::ssize_t size;
  py::ssize_t item_size;
  std::string format;

  template <class T>
  array(std::shared_ptr<const void> holder, std::span<const T> items)
      : owner(std::move(holder)),
        data(items.empty() ? static_cast<const void*>(owner.get()) : items.data()),
        size(std::ssize(items)),
        item_size(sizeof(T)),
        format(py::format_descriptor<T>::format()) {}

  py::buffer_info buffer() const { return {const_cast<void*>(data), item_size, format, size, true}; }
};

template <class T>
array owning(std::vector<T> items) {
  const auto owner = std::make_shared<const std::vector<T>>(std::move(items));
  return {owner, std::span(*owner)};
}

/// The ends of each pair in turn.
array flattened(std::span<const vertex_pair> pairs) {
  std::vector<std::int32_t> ends;
  ends.reserve(2 * pairs.size());
  for (const vertex_pair& pair : pairs) {
    ends.push_back(pair.u);
    ends.push_back(pair.v);
  }
  return owning(std::move(ends));
}

/// A contiguous array of the caller's, which cannot be resized while this lives.
template <class T>
class borrowed {
 public:
  explicit borrowed(const py::buffer& from) : info_(from.request()) {
    if (info_.itemsize != sizeof(T) || PyBuffer_IsContiguous(info_.view(), 'A') == 0) {
      throw py::type_error("expected a contiguous array of " + py::type_id<T>());
    }
  }

  std::span<const T> items() const { return {static_cast<const T*>(info_.ptr), std::size_t(info_.size)}; }
  std::vector<T> copy() const { return {items().begin(), items().end()}; }

 private:
  py::buffer_info info_;
};

struct runner {
  std::optional<int> threads;
  py::object on_progress;

  /// Runs a job without the GIL.
  template <class Job>
  auto operator()(const Job& job) const {
    host::supervisor python{.threads = threads, .check_interrupt = [] {
                              const py::gil_scoped_acquire held;
                              if (PyErr_CheckSignals() != 0) throw py::error_already_set();
                            }};
    if (!on_progress.is_none()) {
      python.on_progress = [this](const progress& now) {
        const py::gil_scoped_acquire held;
        on_progress(now.stage, now.fraction);
      };
    }
    const py::gil_scoped_release released;
    return host::supervised(python, job);
  }
};

template <class T>
network from_matrix(const py::buffer& matrix, std::pair<std::size_t, std::size_t> shape, bool by_columns,
                    std::string_view options, const runner& run) {
  const borrowed<T> elements(matrix);
  const host::matrix_view view{shape.first, shape.second, by_columns, elements.items().data()};
  if (elements.items().size() != view.rows * view.columns)
    throw py::value_error("the matrix is not of that shape");
  return run([&](const host::control& wires) { return host::from_matrix(view, options, wires); });
}

py::tuple from_entries(std::size_t vertices, std::optional<std::size_t> columns, host::entry_kind kind,
                       const py::buffer& sources, const py::buffer& targets,
                       const std::optional<py::buffer>& weights, std::vector<std::string> modes,
                       std::vector<std::string> names, std::vector<std::string> headings,
                       std::string_view options, const runner& run) {
  const borrowed<std::int32_t> from(sources);
  const borrowed<std::int32_t> to(targets);
  host::entry_list entries{
      vertices,           kind, from.items(), to.items(), {}, columns, std::move(modes), std::move(names),
      std::move(headings)};
  std::optional<borrowed<double>> values;
  if (weights) entries.weights = values.emplace(*weights).items();
  auto [net, order] =
      run([&](const host::control& wires) { return host::from_entries(entries, options, wires); });
  return py::make_tuple(std::move(net), order);
}

bool is_matrix(std::vector<std::string> columns, std::vector<std::string> row_names,
               std::optional<std::string> name_column, const py::buffer& first, const py::buffer& second,
               std::vector<std::string> text_columns, bool bipartite) {
  const borrowed<double> left(first);
  const borrowed<double> right(second);
  if (left.items().size() != right.items().size()) throw py::value_error("the columns differ in length");
  return host::is_matrix({std::move(columns), std::move(row_names), std::move(name_column), left.items(),
                          right.items(), std::move(text_columns), bipartite});
}

/// Walks NetworkX's dictionaries, for each edge's ends and its dictionary of attributes.
py::tuple walk_adjacency(const py::iterable& adjacency, const py::dict& numbers, bool directed, bool multi) {
  std::vector<std::int32_t> sources;
  std::vector<std::int32_t> targets;
  py::list attributes;
  const auto number_of = [&](py::handle vertex) {
    PyObject* const number = PyDict_GetItem(numbers.ptr(), vertex.ptr());
    if (number == nullptr) throw py::value_error("an edge ends outside the graph");
    return static_cast<std::int32_t>(PyLong_AsLong(number));
  };
  for (const py::handle row : adjacency) {
    const auto [source, neighbours] = row.cast<std::pair<py::object, py::object>>();
    const std::int32_t u = number_of(source);
    for (const auto& [target, data] : py::dict(neighbours)) {
      const std::int32_t v = number_of(target);
      if (v < u && !directed) continue;
      if (multi) {
        for (const auto& keyed : py::dict(py::reinterpret_borrow<py::object>(data)))
          attributes.append(keyed.second);
      } else {
        attributes.append(data);
      }
      while (sources.size() < attributes.size()) {
        sources.push_back(u);
        targets.push_back(v);
      }
    }
  }
  return py::make_tuple(owning(std::move(sources)), owning(std::move(targets)), attributes);
}

/// The sources and the targets of igraph's list of pairs.
py::tuple split_pairs(const py::list& pairs) {
  std::array<std::vector<std::int32_t>, 2> ends;
  for (auto& side : ends) side.reserve(pairs.size());
  for (const py::handle pair : pairs) {
    for (py::ssize_t side = 0; side < 2; ++side) {
      PyObject* const number = PyTuple_GetItem(pair.ptr(), side);
      if (number == nullptr) throw py::error_already_set();
      ends[side].push_back(PyLong_AsLong(number));
    }
  }
  if (PyErr_Occurred() != nullptr) throw py::error_already_set();
  return py::make_tuple(owning(std::move(ends[0])), owning(std::move(ends[1])));
}

std::vector<vertex_pair> pairs_of(const py::buffer& sources, const py::buffer& targets) {
  return host::pairs_of(borrowed<std::int32_t>(sources).items(), borrowed<std::int32_t>(targets).items());
}

array states_of(const network& net, const py::buffer& sources, const py::buffer& targets) {
  std::vector<std::uint8_t> states;
  for (const auto [u, v] : pairs_of(sources, targets)) {
    if (std::max(u, v) >= net.graph.vertex_count()) throw py::index_error("no such vertex");
    states.push_back(static_cast<std::uint8_t>(net.graph.state(u, v)));
  }
  return owning(std::move(states));
}

std::vector<std::string> feature_notes(const network& net) {
  std::vector<std::string> notes;
  for (const message& note : net.feature_notes) notes.push_back(spelled(note));
  return notes;
}

py::tuple with_features(const network& net, std::vector<std::string> names, host::feature_role role,
                        const host::feature_source& source, bool add_vertices, const runner& run) {
  host::featured made = run([&](const host::control& wires) {
    return host::with_features(net, std::move(names), role, source, add_vertices, wires);
  });
  return py::make_tuple(std::move(made.net), made.named_by_first_column, made.added_rows, made.first_added);
}

void bind_features(py::module_& module) {
  using texts = std::optional<std::vector<std::string>>;
  py::class_<host::feature_column>(module, "FeatureColumn")
      .def_static("categories",
                  [](std::string name, texts labels) {
                    return host::feature_column{std::move(name), std::move(labels)};
                  })
      .def_static("numbers", [](std::string name, const py::buffer& rows, const py::buffer& values) {
        return host::feature_column{
            std::move(name), {}, borrowed<std::int32_t>(rows).copy(), borrowed<double>(values).copy()};
      });
  py::class_<host::feature_source>(module, "FeatureSource")
      .def_static("file", [](const std::string& path) { return host::feature_source(path); })
      .def_static("frame",
                  [](std::size_t rows, std::vector<host::feature_column> columns, texts names, texts first) {
                    return host::feature_source(
                        host::feature_frame{rows, std::move(columns), std::move(names), std::move(first)});
                  });
  py::enum_<host::feature_role>(module, "FeatureRole")
      .value("attributes", host::feature_role::attributes)
      .value("features", host::feature_role::features)
      .value("column_features", host::feature_role::column_features);
  module.def("attribute_position", &host::attribute_position);
}

void bind_graphs(py::module_& module) {
  module.attr("edge") = static_cast<int>(pair_state::edge);
  module.attr("unobserved") = static_cast<int>(pair_state::unobserved);
  py::class_<network>(module, "Network")
      .def_readonly("names", &network::names)
      .def_property_readonly("shape", [](const network& net) { return name_of(net.graph.shape()); })
      .def_property_readonly("vertex_count", [](const network& net) { return net.graph.vertex_count(); })
      .def_property_readonly("first_column",
                             [](const network& net) { return net.graph.domain().first_column(); })
      .def_property_readonly("edge_count", [](const network& net) { return net.graph.edge_count(); })
      .def_property_readonly("unobserved_count",
                             [](const network& net) { return net.graph.domain().unobserved_count(); })
      .def_property_readonly("folded", [](const network& net) { return describe(net.folded); })
      .def_property_readonly("advice", [](const network& net) { return spelled(host::advice(net)); })
      .def("edges", [](const network& net) { return flattened(net.graph.edges()); })
      .def("unobserved",
           [](const network& net) { return flattened(host::unobserved_pairs(net.graph.domain())); })
      .def_property_readonly("feature_notes", &feature_notes)
      .def("with_features", &with_features)
      .def("states", &states_of)
      .def("symmetrized", &host::symmetrized)
      .def("with_unobserved",
           [](network net, const py::buffer& sources, const py::buffer& targets) {
             net.graph = net.graph.with_unobserved(pairs_of(sources, targets));
             return net;
           })
      .def("read_pairs", [](const network& net, const std::string& path, std::vector<std::string> names) {
        if (names.size() != net.names.size()) throw py::value_error("each vertex needs a name");
        return flattened(read_pairs(path, {net.graph, std::move(names)}));
      });
  py::enum_<host::entry_kind>(module, "EntryKind")
      .value("edges", host::entry_kind::edges)
      .value("arcs", host::entry_kind::arcs)
      .value("rows", host::entry_kind::rows)
      .value("cells", host::entry_kind::cells);

  py::dict by_type;
  by_type["uint8"] = py::cpp_function(&from_matrix<std::uint8_t>);
  by_type["int8"] = py::cpp_function(&from_matrix<std::int8_t>);
  by_type["int32"] = py::cpp_function(&from_matrix<std::int32_t>);
  by_type["int64"] = py::cpp_function(&from_matrix<std::int64_t>);
  by_type["float32"] = py::cpp_function(&from_matrix<float>);
  by_type["float64"] = py::cpp_function(&from_matrix<double>);
  module.attr("from_matrix") = by_type;
  module.def("from_entries", &from_entries);
  module.def("from_file", [](const std::string& path, std::string_view options, const runner& run) {
    return run([&](const host::control& wires) { return host::from_file(path, options, wires); });
  });
  module.def("walk_adjacency", &walk_adjacency);
  module.def("split_pairs", &split_pairs);
  module.def("is_matrix", &is_matrix);
  module.def("end_columns", &host::end_columns);
  module.def("check_ignored_column", &host::check_ignored_column);
  module.def("weight_column", &host::weight_column);
}

/// The sources and targets, and the probabilities with their limits, each link after link.
py::tuple arrays_of(const std::vector<ranked_link<>>& links) {
  std::vector<vertex_pair> ends;
  std::vector<double> values;
  for (const auto& [u, v, probability, lower, upper] : links) {
    ends.push_back({u, v});
    values.insert(values.end(), {probability, lower, upper});
  }
  return py::make_tuple(flattened(ends), owning(std::move(values)));
}

py::tuple links_of(const estimates& fit, const pair_selection& request, const runner& run) {
  auto [missing, spurious, chances, real, no_better] =
      run([&](const host::control& wires) { return fit.links(std::get<ranked_pairs>(request), wires.stop); });
  py::object count = py::none();
  if (real) count = py::make_tuple(real->expected, real->lower, real->upper, real->at_random);
  return py::make_tuple(arrays_of(missing), arrays_of(spurious), owning(std::move(chances)), count,
                        no_better);
}

py::dict layers_of(const estimates& fit) {
  const auto owner = std::make_shared<const estimates>(fit);
  py::dict layers;
  for (std::size_t i = 0; i < names_of<quantity>.size(); ++i) {
    const auto which = static_cast<quantity>(i);
    if (fit.has(which)) layers[py::cast(name_of(which))] = array(owner, fit.values(which));
  }
  return layers;
}

py::tuple picture_of(const estimates& fit, std::size_t max_cells, const runner& run) {
  auto [order, grid] =
      run([&](const host::control& wires) { return host::picture_of(fit, max_cells, wires); });
  std::vector<std::size_t> class_starts;
  for (const class_run& members : order.classes) class_starts.push_back(members.first);
  py::dict layers;
  layers["observed"] = owning(std::move(grid.observed));
  layers["probability"] = owning(std::move(grid.probability));
  layers["lower"] = owning(std::move(grid.lower));
  layers["upper"] = owning(std::move(grid.upper));
  const auto axis = [](const grid_axis& side) {
    return py::make_tuple(side.vertices, side.cells, side.cell_size);
  };
  return py::make_tuple(order.vertices, class_starts, axis(grid.rows()), axis(grid.columns()), layers);
}

void bind_fits(py::module_& module) {
  py::class_<pair_selection>(module, "Selection")
      .def_static("all", [] { return pair_selection(all_pairs); })
      .def_static("edges", [] { return pair_selection(edges_only); })
      .def_static("listed", [](const py::buffer& from,
                               const py::buffer& to) { return pair_selection(pairs_of(from, to)); })
      .def_static("ranked", [](std::size_t missing, std::size_t spurious, std::optional<vertex_id> of,
                               std::size_t each, std::optional<double> recall, std::optional<double> fdr) {
        return pair_selection(ranked_pairs{missing, spurious, of, each, recall, fdr});
      });

  py::class_<estimates>(module, "Estimates")
      .def_property_readonly("covers_all_pairs", &estimates::covers_all_pairs)
      .def_property_readonly("ignored_directions",
                             [](const estimates& fit) { return fit.summary().ignored_directions; })
      .def("pairs", [](const estimates& fit) { return flattened(fit.pairs()); })
      .def("layers", &layers_of)
      .def("summary", &host::summary_json)
      .def("picture", &picture_of)
      .def("at",
           [](const estimates& fit, std::size_t u, std::size_t v) {
             const pair_estimate value = fit(u, v);
             return py::make_tuple(value.probability, value.lower, value.upper);
           })
      .def("links", &links_of);

  module.def("estimator_options", &host::estimator_options);
  module.def("estimate", [](const network& net, std::string_view options, const pair_selection& pairs,
                            const runner& run) {
    return run([&](const host::control& wires) { return host::estimate(net, options, pairs, wires); });
  });
}

py::tuple json_and_text(const host::summary& summary) {
  return py::make_tuple(summary.json, spelled(summary.text));
}

void bind_analyses(py::module_& module) {
  module.def("analyse", [](std::string_view subcommand, const network& net, std::vector<std::string> names,
                           std::string_view options, const runner& run) {
    return json_and_text(run([&](const host::control& wires) {
      return host::analyse(subcommand, net, std::move(names), options, wires);
    }));
  });
  module.def("study", [](std::string_view name, std::string_view options, const runner& run) {
    return json_and_text(run([&](const host::control& wires) { return host::study(name, options, wires); }));
  });

  py::class_<graphon_sample>(module, "Sample")
      .def("network", [](const graphon_sample& sample) { return numbered_network(sample.graph); })
      .def("positions", [](const graphon_sample& sample) { return owning(sample.positions); })
      .def("truth", [](const graphon_sample& sample, const runner& run) {
        return owning(run([&](const host::control& wires) { return sample.truth_matrix(wires.stop); }));
      });
  module.def("simulate", [](std::string_view options, const runner& run) {
    return run([&](const host::control& wires) { return host::simulate(options, wires); });
  });
}

void set_error(PyObject* type, const std::exception& error) {
  // A message may quote a file's name or bytes.
  const py::object text = py::bytes(spelled(message_of(error))).attr("decode")("utf-8", "replace");
  PyErr_SetObject(type, text.ptr());
}

void translate(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(std::move(thrown));
  } catch (const host::signature_error& error) {
    set_error(PyExc_TypeError, error);
  } catch (const std::logic_error& error) {
    set_error(PyExc_ValueError, error);
  } catch (const file_error& error) {
    set_error(PyExc_ValueError, error);
  }
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  module.attr("version") = EDGEPROB_VERSION;
  py::register_local_exception_translator(translate);
  py::class_<array>(module, "Array", py::buffer_protocol()).def_buffer(&array::buffer);
  py::class_<runner>(module, "Runner").def(py::init<std::optional<int>, py::object>());
  bind_features(module);
  bind_graphs(module);
  bind_fits(module);
  bind_analyses(module);
}
