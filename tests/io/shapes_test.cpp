#include "io/helpers.hpp"
#include "io/vertex_finder.hpp"

#include <bit>
#include <cmath>
#include <random>

using namespace edgeprob;
using namespace edgeprob::testing;

namespace {

using names = std::vector<std::string>;

const std::string digraph = "digraph { a -> b; b -> a; b -> c }";
const std::string two_modes = "*Vertices 4 2\n1 a\n2 b\n3 a\n4 y\n*Edges\n1 3\n4 2\n";

/// A network in which every vertex has an edge, so that a list of edges names them all.
network random_network(const pair_domain& domain, bool with_unobserved) {
  std::mt19937 random(static_cast<unsigned>(domain.possible_count()));
  std::vector<vertex_pair> edges;
  std::vector<vertex_pair> unobserved;
  for (vertex_id u = 0; u < domain.vertex_count(); ++u) {
    domain.for_each_pair_from(u, [&](std::size_t v) {
      const vertex_pair pair = {u, static_cast<vertex_id>(v)};
      const auto draw = random() % 4;
      if (draw == 0 || u == 0 || v + 1 == domain.vertex_count()) {
        edges.push_back(pair);
      } else if (draw == 1 && with_unobserved) {
        unobserved.push_back(pair);
      }
    });
  }
  network net{simple_graph(domain, edges).with_unobserved(unobserved), {}};
  for (std::size_t v = 0; v < domain.vertex_count(); ++v)  // the two sides share names
    net.names.emplace_back(
        1, static_cast<char>('a' + v - (v < domain.first_column() ? 0 : domain.first_column())));
  return net;
}

std::string stored(std::string_view type, std::string_view data, bool by_columns, int rows, int columns) {
  const std::string header = fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': ({}, {})}}\n", type,
                                         by_columns ? "True" : "False", rows, columns);
  return std::string("\x93NUMPY\1") + '\0' + static_cast<char>(header.size()) + '\0' + header +
         std::string(data);
}

template <class T>
std::string bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(shapes, scratch_folder)

BOOST_AUTO_TEST_CASE(options_outrank_the_file_and_each_other) {
  BOOST_TEST(reading(digraph, "in", {.directed = true, .symmetrize = true}) == "a-b b-c");
  BOOST_TEST(reading(two_modes, "in", {.symmetrize = true}) == "a (1)-a (3) b-y");
  BOOST_TEST(reading("1 1\n2 1\n", "in", {.bipartite = true, .symmetrize = true}) == "L1-R1 L2-R1");
  BOOST_TEST(reading("a b\nb a\n", "in", {.directed = true}) == "a>b b>a");
  BOOST_TEST(reading("0 1 1\n0 0 1\n0 0 0\n", "in", {.directed = true}) == "0>1 0>2 1>2");
  BOOST_TEST(reading("3 1\n2\n1\n\n", "in.metis", {.directed = true}) == "1>2 2>1 3");
}

BOOST_AUTO_TEST_CASE(a_mark_of_direction_counts_unless_every_arc_has_its_reverse) {
  BOOST_TEST(reading(digraph) == "a>b b>a b>c");
  BOOST_TEST(reading("digraph { a -> b; b -> a; c }") == "a-b c");
  BOOST_TEST(reading("source,target,type\na,b,Directed\nb,c,Undirected\n") == "a>b b>c c>b");
  BOOST_TEST(reading("*Vertices 3\n*Arcs\n2 1\n*Edges\n2 3\n") == "2>1 2>3 3>2");
  BOOST_TEST(reading("# Directed graph\n2 1\n2 3\n") == "1-2 2-3");
}

BOOST_AUTO_TEST_CASE(an_unmarked_list_counts_the_pairs_that_suggest_directions) {
  BOOST_TEST(parse_network("a b\nb a\nb c\n", "in").folded.reciprocal == 1);
  BOOST_TEST(parse_network("a b\nb a\nb c\nc b\n", "in").folded.reciprocal == 0);
  BOOST_TEST(parse_network("a b\na b\nb c\n", "in").folded.reciprocal == 0);
}

BOOST_AUTO_TEST_CASE(an_asymmetric_matrix_is_directed_unless_it_fills_one_triangle) {
  BOOST_TEST(reading("0 1 0\n0 0 1\n1 0 0\n") == "0>1 1>2 2>0");
  BOOST_TEST(reading("0 0 0\n1 0 0\n1 0 0\n") == "0-1 0-2");
  BOOST_TEST(reading("0 5 0\n1 0 5\n0 0 0\n", "in", {.min_weight = 2}) == "0>1 1>2");
  BOOST_TEST(reading("*Vertices 3\n*Matrix\n0 1 0\n0 0 1\n0 0 0\n") == "1-2 2-3");
}

BOOST_AUTO_TEST_CASE(an_array_reads_the_same_in_either_order) {
  const std::string order = std::endian::native == std::endian::little ? "<" : ">";
  for (const bool keep : {false, true}) {
    const read_options plain = {.keep_document = keep};
    const read_options sides = {.bipartite = true, .keep_document = keep};
    const std::string cycle = bytes_of<std::uint8_t>({0, 1, 0, 0, 0, 1, 1, 0, 0});
    BOOST_TEST(reading(stored("|u1", cycle, false, 3, 3), "in", plain) == "0>1 1>2 2>0");
    BOOST_TEST(reading(stored("|u1", cycle, true, 3, 3), "in", plain) == "0>2 1>0 2>1");
    for (const float weight : {1.0F, 2.0F}) {
      const std::string square = bytes_of<float>({0, weight, 0, 0, 0, NAN, 1, 0, 0});
      BOOST_TEST(reading(stored(order + "f4", square, false, 3, 3), "in", plain) == "0>1 1>2? 2>0");
      BOOST_TEST(reading(stored(order + "f4", square, true, 3, 3), "in", plain) == "0>2 1>0 2>1?");
      const std::string oblong = bytes_of<float>({weight, 0, 0, NAN, 0, 1});
      BOOST_TEST(reading(stored(order + "f4", oblong, false, 2, 3), "in", sides) == "L0=R0 L1=R0? L1=R2 R1");
      BOOST_TEST(reading(stored(order + "f4", oblong, true, 2, 3), "in", sides) == "L0=R0 L1=R1? L1=R2");
    }
  }
}

BOOST_AUTO_TEST_CASE(two_modes_are_numbered_first_side_first) {
  BOOST_TEST(reading(two_modes) == "a=a b=y");
  BOOST_TEST(reading("1 1\n2 1\n", "in", {.bipartite = true}) == "L1=R1 L2=R1");
  BOOST_TEST(reading(",x,y,z\na,1,0,0\nb,1,1,0\n", "in", {.bipartite = true}) == "a=x b=x b=y z");
  BOOST_TEST(reading("a x y\nb a\n", "in.adjlist", {.bipartite = true}) == "a=x a=y b=a");
  BOOST_TEST(reading("graph { b -- x; a -- x }", "in", {.bipartite = true}) == "a=x b=x");
  BOOST_TEST(parse_network("b x\na b\nb y\n", "in", {.bipartite = true}).names ==
             (names{"b", "a", "x", "b", "y"}));
  BOOST_TEST(reading("graph { x [type=true]; a [type=false]; x -- a }") == "a=x");
  BOOST_TEST(reading("graph { x [type=1]; y [type=1]; a [type=0]; x -- a; x -- y }") == "a-x x-y");
  BOOST_TEST(contains(reading("graph { a -- b -- c }", "in", {.bipartite = true}), "\"b\" is both"));
  BOOST_TEST(contains(reading(two_modes + "1 2\n"), "lie on the same side"));
}

BOOST_AUTO_TEST_CASE(a_table_of_two_modes_is_not_taken_for_a_list_of_one) {
  const read_options sides = {.bipartite = true};
  BOOST_TEST(reading("plant,x,y,z\na,2,7,3\nb,8,0,0\n", "in", sides) == "a=x a=y a=z b=x");
  BOOST_TEST(contains(reading("site,plant,p,q,r,s,t\nhill,a,2,7,3,0,1\nhill,b,8,0,0,2,2\n", "in", sides),
                      "the columns \"site\" and \"plant\""));
  BOOST_TEST(reading("% bip weighted\n1 1 0\n1 2 3\n2 1 1\n") == "L1=R1 L1=R2 L2=R1");
  for (const char* text : {"userId,movieId\n1,1\n1,2\n2,3\n", "plant,visitor,n\na,x,1\nb,x,2\nb,y,1\n"}) {
    BOOST_TEST(parse_network(text, "in").folded.seems_bipartite);
    BOOST_TEST(!parse_network(text, "in", sides).folded.seems_bipartite);
  }
  BOOST_TEST(!parse_network("from_id,to_id\n1,2\n1,3\n", "in").folded.seems_bipartite);
}

BOOST_AUTO_TEST_CASE(a_bare_na_among_quoted_names_is_no_vertex) {
  BOOST_TEST(contains(reading("\"from\",\"to\"\n\"ZA\",NA\n"), "in:2: expected two vertex names, found NA"));
  BOOST_TEST(reading("\"from\",\"to\"\n\"ZA\",\"NA\"\n") == "NA-ZA");
  BOOST_TEST(reading("from,to\nZA,NA\n") == "NA-ZA");
}

BOOST_AUTO_TEST_CASE(attributes_stay_with_vertices_that_were_renumbered) {
  const network net = parse_network("graph { x [bipartite=1, size=7]; a [bipartite=0]; x -- a }", "in");
  const write_options ranks = {.vertex_attributes = {{"seen", names{"was_a", "was_x"}}}};
  for (const file_format format : graph_formats) {
    const network back = parse_network(written(format, net, ranks), "in");
    const std::string text = written(file_format::dot, parse_network(written(file_format::gml, back), "in"));
    std::string line_of_x = text.substr(text.find("label=\"x\""));
    line_of_x.resize(line_of_x.find(';'));
    BOOST_TEST(contains(line_of_x, "was_x"));
    BOOST_TEST(contains(line_of_x, "\"7\""));
  }
}

BOOST_AUTO_TEST_CASE(a_missing_value_is_unobserved_unless_the_file_has_another) {
  BOOST_TEST(reading("from,to,count\na,b,NA\nb,c,1\nc,d,\n") == "a-b? b-c c-d");
  BOOST_TEST(reading("from,to,count\na,b,NA\nb,c,0\nc,d,\nd,a,1\n") == "a-b? a-d c-d?");
  BOOST_TEST(reading("a b NA\nb a 1\nb c nan\nc b 0\n") == "a-b c");
  BOOST_TEST(reading("a b NA\nb a 1\nc a 1\n", "in", {.directed = true}) == "a>b? b>a c>a");
  BOOST_TEST(reading("a b NA\nb c 1\n", "in", {.weight = "none"}) == "a-b b-c");
  BOOST_TEST(reading("graph { a -- b [weight=NaN]; b -- c }") == "a-b? b-c");
  BOOST_TEST(reading(",a,b,c\na,0,1,\nb,1,0,0\nc,,0,0\n") == "a-b a-c?");
  BOOST_TEST(reading(",a,b,c\na,0,1,\nb,1,0,\nc,,,0\n") == "a-b c");
  BOOST_TEST(reading(",a,b,c,d\na,0,1,NA,1\nb,1,0,NA,0\nc,1,0,0,0\nd,1,0,0,0\n") == "a-b a-c a-d");
  BOOST_TEST(reading(",a,b,c\na,0,1,0\nb,NA,0,NA\nc,NA,NA,0\n") == "a-b b-c?");
  BOOST_TEST(reading(",a,b,c\na,0,1,0\nb,0,0,NA\nc,0,0,0\n") == "a-b b-c?");
}

BOOST_AUTO_TEST_CASE(a_second_file_lists_pairs_by_name) {
  const auto with = [&](const std::string& text, const std::string& pairs, read_options options = {}) {
    options.unobserved = folder / "pairs.txt";
    std::ofstream(*options.unobserved) << pairs;
    return reading(text, "in", options);
  };
  BOOST_TEST(with(digraph, "b a\na c\n") == "a>b a>c? b>a? b>c");
  BOOST_TEST(with(two_modes, "y a\nb a\n") == "a=a a=y? b=a? b=y");
  BOOST_TEST(with("1 1\n2 2\n", "1 2\nR1 L2\n", {.bipartite = true}) == "L1=R1 L1=R2? L2=R1? L2=R2");
  BOOST_TEST(contains(with("a x\nb y\n", "a x\na b\n", {.bipartite = true}),
                      ":2: \"a\" and \"b\" lie on the same side"));
  BOOST_TEST(contains(with(digraph, "a z\n"), "no vertex named \"z\""));
  BOOST_TEST(detail::vertex_keys(parse_network(two_modes, "in")) == (names{"La", "b", "Ra", "y"}));
}

BOOST_AUTO_TEST_CASE(every_shape_survives_every_format) {
  using enum file_format;
  for (const pair_domain& domain :
       {pair_domain::undirected(7), pair_domain::directed(7), pair_domain::bipartite(4, 6)}) {
    for (const bool with_unobserved : {false, true}) {
      const network net = random_network(domain, with_unobserved);
      for (const file_format format : network_formats) {
        BOOST_TEST_CONTEXT(name_of(domain.shape()) << ", " << with_unobserved << ", " << name_of(format)) {
          if (format == metis && !net.graph.domain().is_plain()) {
            BOOST_CHECK_THROW(written(format, net), file_error);
            continue;
          }
          const bool says_sides = format == pajek || std::ranges::count(graph_formats, format) > 0;
          const read_options options = {.format = format,
                                        .bipartite = domain.is_bipartite() && !says_sides,
                                        .directed = domain.is_directed() && format == edgelist};
          network back = parse_network(written(format, net), "in", options);
          if (format == npy || format == mtx || format == metis) back.names = net.names;
          BOOST_TEST(outline(back) == outline(net));

          // And on from the file's own entries, with one more pair that they do not show as unobserved.
          if (format == npy || format == mtx || format == metis) continue;
          back.graph = back.graph.with_unobserved(std::array{back.graph.edges().back()});
          BOOST_TEST(reading(written(graphml, back)) == outline(back));
        }
      }
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
