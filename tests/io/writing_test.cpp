#include "io/helpers.hpp"

#include <boost/algorithm/string/replace.hpp>
#include "io/writers.hpp"

#include <edgeprob/io/read_graph.hpp>

#include <boost/graph/adjacency_list.hpp>

#include <bit>
#include <random>

using namespace edgeprob;
using namespace edgeprob::testing;
namespace fs = std::filesystem;

namespace {

/// A connected graph whose names are made of whatever some format has to escape.
network awkward_network(unsigned seed, bool line_breaks) {
  static const std::vector<std::string> pieces = {"a",  "N", "0",     "7",   " ", ",",  ";", "\t", "\"", "'",
                                                  "\\", "&", "&amp;", "<b>", "=", "-",  "@", "#",  "%",  "[",
                                                  "]",  "{", "}",     "*",   "é", "灯", "|", "\n"};
  std::mt19937 random(seed);
  constexpr vertex_id n = 12;
  std::vector<std::string> names;
  while (names.size() < n) {
    std::string name;
    for (std::size_t i = 1 + random() % 4; i > 0; --i)
      name += pieces[random() % (pieces.size() - (line_breaks ? 0 : 1))];
    if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
  }
  std::vector<vertex_pair> edges;
  for (vertex_id v = 1; v < n; ++v) {
    for (int i = 0; i < 2; ++i) edges.push_back({v, static_cast<vertex_id>(random() % v)});
  }
  return {simple_graph(n, edges), names};
}

estimates fit_for(const network& net, file_format format, int neighbours) {
  return estimate(net.graph, method::loo, {.neighbours = neighbours, .interval = interval_kind::bousquet},
                  pairs_to_annotate(net, format));
}

std::size_t files_in(const fs::path& folder) { return std::distance(fs::directory_iterator(folder), {}); }

}  // namespace

BOOST_FIXTURE_TEST_SUITE(writing, scratch_folder)

BOOST_AUTO_TEST_CASE(graphs_and_names_survive_every_format) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    for (const file_format format : network_formats) {
      BOOST_TEST_CONTEXT("seed " << seed << ", " << name_of(format)) {
        const network net = awkward_network(seed, format != file_format::edgelist);
        network back = parse_network(written(format, net), "in", {.format = format});
        const bool numbered =
            format == file_format::npy || format == file_format::mtx || format == file_format::metis;
        if (numbered) back.names = net.names;
        BOOST_TEST(outline(back) == outline(net));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(vertices_beyond_16_bits_survive_every_format) {
  const std::vector<vertex_pair> edges = {{0, 65'536}, {1, 65'537}, {65'535, 65'537}};
  const network net = numbered_network(simple_graph(65'538, edges));
  for (const file_format format :
       {file_format::graphml, file_format::gexf, file_format::gml, file_format::dot, file_format::pajek,
        file_format::mtx, file_format::metis}) {
    const network back = parse_network(written(format, net), "in", {.format = format});
    BOOST_TEST((back.graph.vertex_count() == 65'538 && back.graph.edges() == edges), name_of(format));
  }
  BOOST_CHECK_THROW(written(file_format::npy, net), limit_error);
}

BOOST_AUTO_TEST_CASE(a_header_past_the_limit_is_refused_at_once) {
  for (const char* text : {"*Vertices 10000001\n*Edges\n", "% bip unweighted\n% 1 6000000 4000001\n1 1\n",
                           "%%MatrixMarket matrix coordinate pattern general\n6000000 4000001 0\n"})
    BOOST_TEST(
        contains(reading(text, "in", {.bipartite = true}), "10000000 vertices, but this has 10000001"));
}

BOOST_AUTO_TEST_CASE(a_file_cut_short_is_never_a_smaller_graph) {
  using enum file_format;
  const network net = numbered_network(awkward_network(1, false).graph);
  for (const file_format format : {gml, graphml, gexf, dot, npy, metis}) {
    const std::string whole = written(format, net);
    for (std::size_t size = 0; size + 2 < whole.size(); size += 3) {
      BOOST_CHECK_THROW(parse_network(whole.substr(0, size), "in", {.format = format}), file_error);
    }
  }
  output_file out(folder / "packed.csv.gz");
  write_network(out, csv, net);
  out.commit();
  const std::string packed = content_of(out.path());
  BOOST_TEST(reading(packed) == outline(net));
  for (std::size_t size = 2; size < packed.size(); ++size)
    BOOST_TEST(contains(reading(packed.substr(0, size)), "gzip"));
}

BOOST_AUTO_TEST_CASE(annotating_twice_replaces_the_values) {
  using enum file_format;
  for (const file_format format : {csv, tsv, gml, graphml, gexf, dot}) {
    BOOST_TEST_CONTEXT(name_of(format)) {
      const auto annotated = [&](const std::string& text, int neighbours) {
        const network net = parse_network(text, "in", {.format = format});
        return written(format, net, fit_for(net, format, neighbours),
                       write_options{.diagnostics = neighbours == 2});
      };
      const std::string plain = written(format, awkward_network(2, true));
      const std::string first = annotated(plain, 2);
      const std::string second = annotated(first, 5);
      BOOST_TEST(contains(first, "standard_error"));
      BOOST_TEST(reading(second) == reading(plain));
      const auto as_table = [&](const std::string& text) { return written(csv, parse_network(text, "in")); };
      if (format != dot) BOOST_TEST(second == annotated(plain, 5));
      BOOST_TEST(as_table(second) != as_table(first));
      BOOST_TEST(!contains(as_table(second), "standard_error"));
    }
  }
}

BOOST_AUTO_TEST_CASE(entries_and_attributes_pass_through_every_graph_format) {
  const std::string table =
      "source,target,weight,x\na,b,2.5,\"x, "
      "y\"\nb,a,0.5,'=1+1\na,a,1.0,\na,b,3.0,007\nb,c,0.0,<i>\nc,d,1.0,\n";
  for (const file_format format : graph_formats) {
    const std::string text = written(format, parse_network(table, "in"));
    const std::string back = written(file_format::csv, parse_network(text, "in"));
    if (format == file_format::gexf) {  // which gives each edge an id
      BOOST_TEST(
          contains(back, "source,target,id,weight,x\na,b,0,2.5,\"x, y\"\nb,a,1,0.5,'=1+1\na,a,2,1.0,\n"));
    } else {
      // In DOT, a weight of 0 under that name would be an edge.
      BOOST_TEST(boost::replace_first_copy(back, "edge_weight", "weight") == table);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_file_in_its_own_format_keeps_what_the_reader_passes_over) {
  const auto annotated = [&](const std::string& text) {
    const network net = parse_network(text, "in");
    const write_options classes = {.vertex_attributes = {{"class", std::vector<std::int64_t>{41, 42, 43}}}};
    return written(net.format, net, fit_for(net, net.format, 1), classes);
  };
  for (const char* text : {
           "graph [ kept [ a [ ] ] node [ id 1 class 99 ] node [ id 2 ] node [ id 3 ] edge [ source 1 target "
           "2 ] ]",
           "<graphml><key id='c' for='node' attr.name='class'/><graph><!--kept--><node id='1'><data "
           "key='c'>99</data></node>"
           "<node id='2'/><node id='3'/><edge source='1' target='2'/></graph></graphml>",
           "<gexf><meta>kept</meta><graph><nodes><node id='1'/><node id='2'/><node id='3'/></nodes>"
           "<edges><edge source='1' target='2'/></edges></graph></gexf>",
           "graph { subgraph kept { rank=same; 1 [class=99] } 1 -- 2; 3 }",
       }) {
    const std::string result = annotated(text);
    for (const char* part : {"kept", "class", "43", "probability", "upper"})
      BOOST_TEST(contains(result, part));
    BOOST_TEST(!contains(written(file_format::dot, parse_network(result, "in")), "\"99\""));
    BOOST_TEST(reading(result) == "1-2 3");
  }
}

BOOST_AUTO_TEST_CASE(edits_keep_words_apart_and_blank_labels_stay) {
  const network tight = parse_network(
      "graph[node[id 1]node[id 2 label \" \"]edge[source 1 target 2]edge[source 2 target 1]]", "in");
  BOOST_TEST(reading(written(file_format::gml, tight)) == " -1");
  BOOST_TEST(reading(written(file_format::graphml, tight)) == " -1");
}

BOOST_AUTO_TEST_CASE(numbers_read_back_as_the_same_floats) {
  std::size_t wrong = 0;
  for (auto bits = std::bit_cast<std::uint32_t>(1e-5F); bits < std::bit_cast<std::uint32_t>(2.0F);
       bits += 1009) {
    const auto value = std::bit_cast<float>(bits);
    wrong += static_cast<std::size_t>(std::stof(detail::number_text(value)) != value);
  }
  BOOST_TEST(wrong == 0);
  for (const char* text : {"0", "1e-05", "0.0001", "0.001", "0.01", "0.1", "0.3", "0.99999994", "1"}) {
    BOOST_TEST(detail::number_text(std::stof(text)) == text);
  }
}

BOOST_AUTO_TEST_CASE(no_cell_becomes_a_formula) {
  BOOST_TEST(csv_cell("=SUM(A1)") == "'=SUM(A1)");
  BOOST_TEST(csv_cell("@a") == "'@a");
  BOOST_TEST(csv_cell("-2+3") == "'-2+3");
  BOOST_TEST(csv_cell("'+a") == "''+a");
  BOOST_TEST(csv_cell("a;=b") == "\"a;=b\"");
  BOOST_TEST(csv_cell("-2.5") == "-2.5");
}

BOOST_AUTO_TEST_CASE(an_output_appears_only_on_commit_and_keeps_links_and_permissions) {
  std::ofstream(folder / "real") << "old";
  fs::permissions(folder / "real", fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("real", folder / "link");
  output_file(folder / "abandoned").write("lost");

  output_file out(folder / "link");
  out.write("new");
  BOOST_TEST(content_of(folder / "real") == "old");
  out.commit();
  BOOST_TEST(content_of(folder / "real") == "new");
  BOOST_TEST(fs::is_symlink(folder / "link"));
  BOOST_TEST((fs::status(folder / "real").permissions() == (fs::perms::owner_read | fs::perms::owner_write)));
  BOOST_TEST(files_in(folder) == 2);

  BOOST_CHECK_THROW(output_file(folder / "absent" / "out.csv"), file_error);
  BOOST_CHECK_THROW(output_file{folder}, file_error);
}

BOOST_AUTO_TEST_CASE(a_file_is_read_into_a_boost_graph) {
  struct person {
    std::string name;
  };
  boost::adjacency_list<boost::setS, boost::listS, boost::undirectedS, person> graph;
  read_graph(EDGEPROB_SOURCE_DIR "/examples/les-miserables.graphml", graph, get(&person::name, graph));
  BOOST_TEST(num_vertices(graph) == 77);
  BOOST_TEST(num_edges(graph) == 254);
  const auto [first, last] = vertices(graph);
  const auto valjean = std::find_if(first, last, [&](auto v) { return graph[v].name == "Valjean"; });
  BOOST_REQUIRE(valjean != last);
  BOOST_TEST(degree(*valjean, graph) == 36);
}

BOOST_AUTO_TEST_SUITE_END()
