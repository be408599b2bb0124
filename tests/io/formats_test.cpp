#include "io/helpers.hpp"

#include <fmt/format.h>

#include <chrono>
#include <thread>

using namespace edgeprob;
using namespace edgeprob::testing;

namespace {

std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(formats)

BOOST_AUTO_TEST_CASE(gml) {
  BOOST_TEST(reading(R"(Creator "x" graph [ # an edge before its ends
      edge [ source 1 target 2 ] edge [ source 2 target 3 value 0 ] edge[source 4 target 2 weight 1.5e0]
      node [ id 1 label "A&M &amp; &#233;&uuml;" graphics [ x 1.0 ] ] node [ id 2 name "say \"b\"" ]
      node [ id 3 LabelGraphics [ text "c" ] ] node [ id 4 ] ])") == "4-say \"b\" A&M & éü-say \"b\" c");
  BOOST_TEST(reading(R"(graph [ node [ id 1 label "a" ] node [ id 2 label "a" ] ])") == "a (1) a (2)");
  const std::string overruled =
      "graph [ directed 1 node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 directed 0 ] ]";
  BOOST_TEST(parse_network(overruled, "in.gml", {.directed = true}).graph.edge_count() == 1U);
  BOOST_TEST(reading(R"(graph [ node [ id 1 label "a" Label "b" ] ])") == "a");
  BOOST_TEST(reading(R"(graph [ node [ label "a" ] node [ ] node [ id 1 ] node [ id 2 ]
      edge [ source 1 target 2 ] ])") == "1-2 a node 2");
  BOOST_TEST(contains(reading("graph [\nnode [ id 1 ]\nedge [ source 1 target 2 ] ]"),
                      "in:3: this edge ends at \"2\""));
  BOOST_TEST(contains(reading("graph [ node [ id 1 ]\nnode [ id 1 ] ]"),
                      "in:2: the vertex \"1\" is declared twice"));
  BOOST_TEST(contains(reading("graph [ node [ id 1 ] ] graph [ ]"), "more than one graph"));
  BOOST_TEST(contains(reading(repeated("graph [ ", 300)), "at most 200 deep"));
}

BOOST_AUTO_TEST_CASE(graphml) {
  BOOST_TEST(reading(R"(<?xml version="1.0"?><g:graphml xmlns:g="g">
      <g:key id="w" for="edge" attr.name="weight"><g:default>0</g:default></g:key><g:key id="n" attr.name="name"/>
      <g:graph edgedefault="directed"><g:edge source="a" target="b::0"><g:data key="w"> 2 </g:data></g:edge>
      <g:node id="a"><g:data key="n"><![CDATA[<A>]]></g:data><g:port name="p"/></g:node>
      <g:node id="b"><g:graph><g:node id="b::0"><g:data key="y"><y:S><y:NodeLabel>In
      <y:M/></y:NodeLabel></y:S></g:data></g:node></g:graph></g:node>
      <g:edge source="a" target="b"/></g:graph></g:graphml>)") == "<A>>In b");
  BOOST_TEST(
      reading(
          "<?xml version='1.0' encoding='ISO-8859-1'?><graphml><graph><node id='\xe9'/></graph></graphml>") ==
      "é");
  BOOST_TEST(contains(reading("<graphml><graph>\n<hyperedge/></graph></graphml>"), "in:2: a hyperedge"));
  BOOST_TEST(contains(reading("<!DOCTYPE g [<!ENTITY e 'x'>]><graphml/>"), "entities"));
  BOOST_TEST(contains(
      reading("<graphml>" + repeated("<graph><node>", 300) + repeated("</node></graph>", 300) + "</graphml>"),
      "at most 200 deep"));
}

BOOST_AUTO_TEST_CASE(gexf) {
  BOOST_TEST(
      reading(
          R"(<gexf><graph mode="dynamic"><attributes class="edge"><attribute id="weight" type="float"/></attributes>
      <nodes><node id="0" label="a"><nodes><node id="1" label="b"/></nodes></node><node id="2"/></nodes>
      <edges><edge source="0" target="2" weight="0"/><edge source="0" target="1"><attvalues>
      <attvalue for="weight" value="3" end="1"/><attvalue for="weight" value="0" start="1"/></attvalues></edge>
      </edges></graph></gexf>)") == "2 a-b");
  BOOST_TEST(reading(R"(<gexf><graph><nodes><node id="a"><nodes><node id="b"/><node id="c"/>
      <edges><edge source="b" target="c"/></edges></nodes><edges><edge source="a" target="b"/></edges></node>
      <node id="d"><edge source="d" target="a"/></node></nodes></graph></gexf>)") == "a-b a-d b-c");
}

BOOST_AUTO_TEST_CASE(pajek) {
  BOOST_TEST(reading("% note\r\n*Network n\r\n*vertices 5\r\n1 \"a b\" 0.1 0.2 box ic Red\r\n2 c\r\n"
                     "*Arcs :1 \"r\"\r\n1 2 2.5 c Blue\r\n1 5 0\r\n*Edgeslist\r\n2 3 4\r\n"
                     "*Partition p\r\n*Vertices 5\r\n1\r\n") == "3>c 4>c 5 a b>c c>3 c>4");
  BOOST_TEST(reading("*Vertices 3 1\n*Matrix\n1 1\n") == "1=2 1=3");
  BOOST_TEST(reading("*** Ferries ***\n1 3\n*Vertices 3\n*Edges\n1 2\n") == "1-2 3");
  BOOST_TEST(contains(reading("1 2\n2 3\n", "in.net"), "expected a Pajek section"));
  BOOST_TEST(contains(reading("*Vertices 3\n*Edges\n1 4\n"), "in:3: expected one of the 3 vertices"));
  BOOST_TEST(contains(reading("*Vertices 3\n1 a\n"), "ends before any *Edges"));
  BOOST_TEST(contains(reading("*Vertices 3\n*Matrix\n0 1 0\n0 0"), "row 2 of the matrix"));
  BOOST_TEST(contains(reading("*Vertices 99999999999\n*Edges\n"), "in:1: a graph may have at most 10000000"));
}

BOOST_AUTO_TEST_CASE(matrix_market) {
  const std::string banner = "%%MatrixMarket matrix ";
  BOOST_TEST(reading(banner + "coordinate real general\n% c\n4 4 3\n1 2 1.5\n3 2 1\n1 4 0\n") == "1>2 3>2 4");
  BOOST_TEST(reading(banner + "array integer symmetric\n3 3\n0\n1\n0\n0\n1\n0\n") == "1-2 2-3");
  BOOST_TEST(contains(reading(banner + "coordinate real skew-symmetric\n2 2 1\n2 1 1\n"), "negative"));
  BOOST_TEST(
      contains(reading(banner + "coordinate pattern general\n3 3 1\n1 2\n2 3\n"), "in:4: the file has more"));
  const std::string oblong = banner + "coordinate pattern general\n1 2 2\n1 1\n1 2\n";
  BOOST_TEST(contains(reading(oblong), "must be square"));
  BOOST_TEST(reading(oblong, "in", {.bipartite = true}) == "L1=R1 L1=R2");
}

BOOST_AUTO_TEST_CASE(metis) {
  BOOST_TEST(reading("% c\n4 2\n\n3\n% c\n4 2\n3\n", "in.graph") == "1 2-3 3-4");
  BOOST_TEST(reading("3 2 111 2\n9 8 7 2 5\n9 8 7 1 5 3 2\n9 8 7 2 2\n", "in.graph") == "1-2 2-3");
  BOOST_TEST(contains(reading("3 2\n2\n3\n2\n", "in.graph"), "in.graph:3: the neighbours of vertex 2"));
  BOOST_TEST(parse_network("2 1\n2\n1\n", "in.graph", {.directed = true}).folded.entries == 2U);
  BOOST_TEST(contains(reading("3 3\n2\n1 3\n2\n", "in.graph"), "promises 3 edges"));
}

BOOST_AUTO_TEST_CASE(konect) {
  BOOST_TEST(reading("% bip unweighted\n% 2 2 2\n1 1\n2 1\n") == "L1=R1 L2=R1 R2");
  BOOST_TEST(reading("% asym positive\n1 2 1 100\n2 1 1 200\n2 3 1 300\n") == "1>2 2>1 2>3");
  BOOST_TEST(contains(reading("% sym unweighted\n% 3 3 3\n1 2\n2 3\n"), "promises 3 edges"));
}

BOOST_AUTO_TEST_CASE(each_kind_of_konect_weight_has_its_meaning) {
  const std::string events =
      " dynamic\n% 6 4 4\n2 1 -1 30\n1 2 +1 10\n2 3 +1 5\n2 3 -1 6\n2 3 +1 7\n3 4 -1 1\n";
  BOOST_TEST(reading("% sym" + events) == "1 2-3 4");
  BOOST_TEST(reading("% sym" + events, "in", {.min_weight = 1}) == "1 2-3 4");
  BOOST_TEST(reading("% sym" + events, "in", {.weight = "none"}) == "1-2 2-3 3-4");
  BOOST_TEST(reading("% asym" + events) == "1>2 2>3 4");
  BOOST_TEST(reading("% bip dynamic\n1 2 +1\n2 1 +1\n2 1 -1\n") == "L1=R2 L2 R1");
  BOOST_TEST(contains(reading("% sym dynamic\n1 2 3 10\n"), "in:2: expected +1 or -1"));

  const std::string values = "\n1 2 4\n2 3 0\n3 4 -7\n";
  BOOST_TEST(reading("% sym weighted" + values) == "1-2 2-3 3-4");
  BOOST_TEST(reading("% sym multiweighted" + values, "in", {.min_weight = 1}) == "1-2 3 4");
  BOOST_TEST(contains(reading("% sym signed" + values), "negative"));
}

BOOST_AUTO_TEST_CASE(a_weight_means_the_same_in_every_format) {
  for (const std::string name : {"value", "sign", "strength", "Count"}) {
    const auto files = [&](const std::string& value) {
      const auto with = [&](const char* form) { return fmt::format(fmt::runtime(form), name, value); };
      return std::array{
          with("source,target,{}\na,b,{}\n"), with("graph {{ a -- b [{}={}] }}"),
          with("graph [ node [ id a ] node [ id b ] edge [ source a target b {} {} ] ]"),
          with("<graphml><graph><node id='a'/><node id='b'/><edge source='a' target='b'><data "
               "key='{}'>{}</data>"
               "</edge></graph></graphml>"),
          with("<gexf><graph><nodes><node id='a'/><node id='b'/></nodes><edges><edge source='a' target='b'>"
               "<attvalues><attvalue for='{}' value='{}'/></attvalues></edge></edges></graph></gexf>")};
    };
    for (const std::string& text : files("-1")) BOOST_TEST(contains(reading(text), "negative"));
    for (const std::string& text : files("0")) BOOST_TEST(reading(text) == "a b");
    for (const std::string& text : files("FALSE")) BOOST_TEST(reading(text) == "a b");
  }
}

BOOST_FIXTURE_TEST_CASE(a_weight_keeps_its_meaning_in_another_format, scratch_folder) {
  for (const auto& [text, edges] : {std::pair("graph { 1 -- 2 [weight=2]; 2 -- 3 [weight=0] }", "1-2 2-3"),
                                    {"% sym weighted\n1 2 2\n2 3 -1\n", "1-2 2-3"},
                                    {"source,target,weight\n1,2,2\n2,3,0\n", "1-2 3"}}) {
    for (const file_format format : {file_format::csv, file_format::gexf, file_format::dot})
      BOOST_TEST(reading(written(format, parse_network(text, "in"))) == edges);
  }
  BOOST_TEST(reading("graph { a -- b [weight=2]; b -- c [weight=0] }", "in", {.weight = "weight"}) ==
             "a-b c");
}

BOOST_FIXTURE_TEST_CASE(dot_names_may_begin_with_a_percent_sign, scratch_folder) {
  const network net = parse_network(R"(graph { "%1" -- x -- "" + "%y"; "%1" -- z; z [label="5%"] })", "in");
  BOOST_TEST(outline(net) == "%1-5% %1-x %y-x");
  BOOST_TEST(reading(written(file_format::dot, net)) == outline(net));
}

BOOST_AUTO_TEST_CASE(a_dot_chain_may_be_long) {
  std::string chain = "digraph { 0";
  for (int v = 1; v <= 6000; ++v)
    chain += (v < 3000 ? " -> {" : " -> ") + std::to_string(v) + (v < 3000 ? "}" : ":n");
  const network net = parse_network(chain + " }", "in");
  BOOST_TEST(net.folded.entries == 6000U);
  for (std::size_t v = 0; v < 6000; ++v) BOOST_TEST_REQUIRE((net.graph.state(v, v + 1) == pair_state::edge));
  BOOST_TEST(parse_network(chain + " [color=red] [value=0] }", "in").folded.weak == 6000U);
  BOOST_TEST(contains(reading("graph { a" + repeated(" -- {a -- b}", 6000) + "}"), "memory exhausted"));
}

BOOST_FIXTURE_TEST_CASE(gzip_may_have_several_members_and_padding, scratch_folder) {
  const auto packed = [&](std::string_view text) {
    output_file out(folder / "member.gz");
    out.write(text);
    out.commit();
    return content_of(out.path());
  };
  const std::string members = packed("1 2\n") + packed("") + packed("2 3\n");
  for (const std::size_t padding : {0, 1, 512})
    BOOST_TEST(reading(members + std::string(padding, 0)) == "1-2 2-3");
  BOOST_TEST(contains(reading(members + std::string(9, 0) + "3 4\n"), "damaged"));
  BOOST_TEST(contains(reading(members.substr(0, members.size() - 1)), "cut short"));
}

BOOST_AUTO_TEST_CASE(dot) {
  BOOST_TEST(reading(R"(/* } */ strict digraph "g" { node [label="\N"]; a:p -> {b; "c" + "d"} -> e [w=1];
      subgraph s { e [label="E &amp; \\"] } f [label=<<b>}</b>>]; a -> f [weight=0] } // end)") ==
             "a>b a>cd a>f b>E & \\ cd>E & \\");
  BOOST_TEST(reading("graph { charset=latin1; \"\xe9\" -- b }") == "b-é");
  BOOST_TEST(contains(reading("graph {\na -- ;\n}"), "line 2"));
  BOOST_TEST(contains(reading("graph {\n\"a -- b }"), "in:2: a string or a comment is not closed"));
  BOOST_TEST(contains(reading("graph { a } graph { b }"), "goes on after its graph"));
  BOOST_TEST(contains(reading("graph " + repeated("{", 300)), "at most 200 deep"));
  BOOST_TEST(reading("graph { a -- b }") == "a-b");  // whatever the parser met before
}

BOOST_AUTO_TEST_CASE(lists_of_neighbours) {
  BOOST_TEST(reading("# c\na b c\nd\n", "in.adjlist") == "a-b a-c d");
  BOOST_TEST(reading("a 1\tpp\tb\tc\nd\n", "in.sif") == "a 1-b a 1-c d");
  BOOST_TEST(contains(reading("a\nb\n", "in.adjlist", {.bipartite = true}), "sides has no vertices"));
  BOOST_TEST(reading("%a b # c\nd #e\n", "in.adjlist") == "%a-b d");
  BOOST_TEST(reading("#x pd %y #z\n%y pp {w \"v 1\"\n", "in.sif") == "#x-#z #x-%y %y-v 1 %y-{w");
}

BOOST_AUTO_TEST_CASE(other_formats_are_named_and_not_misread) {
  BOOST_TEST(contains(reading("{\"nodes\": [1, 2],\n\"links\": [1, 2]}"), "JSON"));
  BOOST_TEST(contains(reading("<?xml version=\"1.0\"?>\n<graph label=\"x\"/>"), "XML of another kind"));
  BOOST_TEST(contains(reading("\x93NUMPY 1\n", "in", {.format = file_format::csv}), "NumPy array"));
  BOOST_TEST(contains(reading("PK\x03\x04 a\n"), "workbook"));
}

BOOST_AUTO_TEST_CASE(a_stop_while_reading_dot_leaves_the_parser_fit_for_the_next_file) {
  std::string text = "graph { a -- c;";
  for (int i = 0; i < 10'000; ++i) text += "a -- b [label=\"" + std::string(100, 'x') + "\"];\n";
  text += '}';
  for (int delay = 0; delay < 40; delay += 8) {
    std::stop_source stop;
    const std::jthread stopper([&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(delay));
      stop.request_stop();
    });
    BOOST_CHECK_THROW(while (true) parse_network(text, "in.dot", {.stop = stop.get_token()}), cancelled);
    BOOST_TEST(reading("graph { x -- y -- z }", "in.dot") == "x-y y-z");
  }
}

BOOST_AUTO_TEST_SUITE_END()
