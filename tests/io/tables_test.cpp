#include "io/helpers.hpp"
#include "io/name_table.hpp"
#include "support/random.hpp"

#include <map>

using namespace edgeprob;
using namespace edgeprob::testing;

BOOST_AUTO_TEST_SUITE(tables)

BOOST_AUTO_TEST_CASE(a_list_reads_the_same_however_it_was_saved) {
  for (const char* text : {
           "Ann Bob\nBob Cy\nCy Di\n",
           "Ann\tBob\r\nBob\tCy\r\nCy\tDi",
           "Ann,Bob\rBob,Cy\rCy,Di\r",
           "Ann|Bob\nBob|Cy\nCy|Di\n",
           "Ann, Bob\nBob, Cy\n\nCy, Di\n",
           "# a comment, with a comma\n% another\nAnn Bob # why\n#Ann Di\nBob   Cy\n  Cy Di\n",
           "\xef\xbb\xbfSOURCE;TARGET;Weight\nAnn;Bob;1,5\n;;\nBob;Cy;0,25\nCy;Di;2\nAnn;Di;0,0\n",
           "Friends, 2020\n\nfrom,to\nAnn,Bob\nBob,Cy\nCy,Di\n",
           "Friends;;\n;;\nperson;friend;years\nAnn;Bob;3\nBob;Cy;0\nCy;Di;1\n",
           "0,1\nAnn,Bob\nBob,Cy\nCy,Di\n",
           "# year from to\n1999 Ann Bob\n2001 Bob Cy\n2002 Cy Di\n",
           "year,country1,country2\n1999,Ann,Bob\n2001,Bob,Cy\n2002,Cy,Di\n",
           "key,year,node1,node2\nk,1999,Ann,Bob\nl,2001,Bob,Cy\nm,2002,Cy,Di\n",
           "regulator,gene,rep1,rep2\nAnn,Bob,4,7\nBob,Cy,7,2\nCy,Di,2,4\n",
           "Unnamed: 0,a,b\n0,Ann,Bob\n1,Bob,Cy\n2,Cy,Di\n",
           "Friends\n\nAnn,Bob\nBob,Cy\nCy,Di\n",
           "My four good friends\n\nAnn Bob\nBob Cy\nCy Di\n",
           "from,to,weight\nAnn,Bob,\"1,234.5\"\nBob,Cy,\"1.234,5\"\nCy,Di,\"1,234,567\"\n",
           "name,friend,since\nAnn,Bob,2020-01-01\nBob,Cy,2021-05-01\nCy,Di,2019-01-09\n",
           "sep=;\nAnn;Bob\nBob;Cy\nCy;Di\n",
           "Id,Target,Type,Source\n0,Bob,Undirected,Ann\n1,Cy,Undirected,Bob\n2,Di,Undirected,Cy\n",
           "\"\",\"V1\",\"V2\"\n\"1\",\"Ann\",\"Bob\"\n\"2\",\"Bob\",\"Cy\"\n\"3\",\"Cy\",\"Di\"\n",
           "\"from\" \"to\"\n\"1\" \"Ann\" \"Bob\"\n\"2\" \"Bob\" \"Cy\"\n\"3\" \"Cy\" \"Di\"\n",
           ",source,target,weight\n0,Ann,Bob,1\n1,Bob,Cy,2\n2,Cy,Di,\n",
           ",,\n,Source,Target\n,Ann,Bob\n,Bob,Cy\n,Cy,Di\n",
           "Gene A,Gene B,note\nAnn,Bob,\"two\nlines\"\nBob,Cy,5\" nail\nCy,Di,\n",
           "Ann Bob {}\nBob Cy {'weight': np.float64(2.0), 'a': 'x, y'}\nCy Di {}\nAnn Di {'weight': 0}\n",
           "Ann Bob 1,5\nBob Cy 2,5\nCy Di 0,5\n",
           "Ann Bob\nBob Cy 2.5\nCy Di\n",
           "Ann,Bob,friend\nBob,Cy,foe\nCy,Di,friend\n",
           "#source,target\nAnn,Bob\nBob,Cy\nCy,Di\n",
       }) {
    BOOST_TEST(reading(text) == "Ann-Bob Bob-Cy Cy-Di", text << " gave " << reading(text));
  }
}

BOOST_AUTO_TEST_CASE(a_matrix_reads_the_same_however_it_was_saved) {
  for (const char* text : {
           ",a,b,c,d\na,0,1,0,0\nb,1,0,1,0\nc,0,1,0,0\nd,0,0,0,0\n",
           "Who;a;b;c;d\na;0;0,5;0;0\nb;0,5;0;2;0\nc;0;2;0;0\nd;0;0;0;0\n",
           "a b c d\na 0 1 0 0\nb 1 0 1 0\nc 0 1 0 0\nd 0 0 0 0\n",
           "a,b,c,d\n0,1,0,0\n1,0,1,0\n0,1,0,0\n0,0,0,0\n",
           "a,0,1,0,0\nb,1,0,1,0\nc,0,1,0,0\nd,0,0,0,0\n",
           ",a,b,c,d\na,NA,1,,\nb,,NA,1,\nc,,,NA,\nd,,,,NA\n",
           ",d,c,b,a\na,0,0,1,0\nb,0,1,0,1\nc,0,0,1,0\nd,0,0,0,0\n",
           ",a,b,c,d\n1,0,1,0,0\n2,1,0,1,0\n3,0,1,0,0\n4,0,0,0,0\n",
           ",V1,V2,V3,V4\na,0,1,0,0\nb,1,0,1,0\nc,0,1,0,0\nd,0,0,0,0\n",
           "from/to,a,b,c,d\na,FALSE,TRUE,0,0\nb,TRUE,FALSE,TRUE,0\nc,FALSE,TRUE,0,0\nd,0,0,0,0\n",
           "Contacts,,,,\n\n,a,b,c,d\na,0,1,0,0\nb,1,0,1,0\nc,0,1,0,0\nd,0,0,0,0\n",
           ",a,b,c,d,\na,0,1,0,0,\nb,1,0,1,0,\nc,0,1,0,0,\nd,0,0,0,0,\n",
       }) {
    BOOST_TEST(reading(text) == "a-b b-c d", text << " gave " << reading(text));
  }
  for (const char* text : {
           "0 1 0 0\n1 0 1 0\n0 1 0 0\n0 0 0 0\n",
           "0.0e+00,2.5e+00,0,0\n2.5e+00,0,3,0\n0,3,0,0\n0,0,0,0\n",
           "0,1,2,3\n0,1,0,0\n1,0,1,0\n0,1,0,0\n0,0,0,0\n",
           ",0,1,2,3\n0,0,1,0,0\n1,1,0,1,0\n2,0,1,0,0\n3,0,0,0,0\n",
           "id,0,1,2,3\n0,0,1,0,0\n1,1,0,1,0\n2,0,1,0,0\n3,0,0,0,0\n",
           ",1,,\n1,,1,\n,1,,\n,,,0\n",
       }) {
    BOOST_TEST(reading(text) == "0-1 1-2 3", text << " gave " << reading(text));
  }
  BOOST_TEST(reading(",X1,X2,a.b\n1,0,1,0\n2,1,0,1\na b,0,1,0\n") == "1-2 2-a b");
}

BOOST_AUTO_TEST_CASE(names_are_text) {
  BOOST_TEST(reading("7 007\n007 18446744073709551623\n") == "007-18446744073709551623 007-7");
  BOOST_TEST(reading("\"a, b\",\"say \"\"c\"\"\"\n\"a, b\",d\n") == "a, b-d a, b-say \"c\"");
  BOOST_TEST(reading("New York\tBoston\nBoston\tSan Jose\n") == "Boston-New York Boston-San Jose");
  BOOST_TEST(reading("\"New York\" Boston\nBoston Lima\n") == "Boston-Lima Boston-New York");
  BOOST_TEST(reading("source,target\n#a,#b\n#b,c\n") == "#a-#b #b-c");
  BOOST_TEST(reading("#a #b\nc #a\n") == "#a-#b #a-c");
  BOOST_TEST(reading("source,target\n'=1+1,'tis\n") == "'tis-=1+1");
  BOOST_TEST(reading("n1,n2\nn3,n4\nn4,n5\n") == "n1-n2 n3-n4 n4-n5");
  BOOST_TEST(reading("Smith, J;Doe, A\nDoe, A;Roe, B\n") == "Doe, A-Roe, B Doe, A-Smith, J");
}

BOOST_AUTO_TEST_CASE(numbers_come_in_their_own_order_and_other_names_as_they_appear) {
  using names = std::vector<std::string>;
  BOOST_TEST(parse_network("10 2\n2 1\n", "in").names == (names{"1", "2", "10"}));
  BOOST_TEST(parse_network("z 2\n2 1\n", "in").names == (names{"z", "2", "1"}));
  BOOST_TEST(reading("A network of four\nu v\n10\t2\n2 1\n") == "1-2 10-2");
}

BOOST_AUTO_TEST_CASE(what_can_be_read_two_ways_is_refused_with_the_option_that_settles_it) {
  const std::string headed = "person,friend\nAnn,Bob\nBob,Cy\n";
  BOOST_TEST(contains(reading(headed), "in:1: \"person\" and \"friend\" may name columns or vertices"));
  BOOST_TEST(reading(headed, "in", {.header = true}) == "Ann-Bob Bob-Cy");
  BOOST_TEST(reading(headed, "in", {.header = false}) == "Ann-Bob Bob-Cy friend-person");

  const std::string square = "1 2 5\n2 3 1\n3 4 2\n";
  BOOST_TEST(contains(reading(square), "--format matrix or --format edgelist"));
  BOOST_TEST(reading(square, "in", {.format = file_format::edgelist}) == "1-2 2-3 3-4");

  const std::string wide = "year,author,paper\n1999,Ann,p\n2001,Bob,p\n";
  BOOST_TEST(contains(reading(wide), "--source and --target"));
  BOOST_TEST(reading(wide, "in", {.source = "Author", .target = "3"}) == "Ann-p Bob-p");

  BOOST_TEST(contains(reading("My friends\n\nAnn Bob\nBob Cy\n"), "--header"));
  BOOST_TEST(contains(reading(",a,b,c,d,note\na,0,2,0,0,x\nb,2,0,3,0,x\nc,0,3,0,0,x\nd,0,0,0,0,x\n"),
                      "--format matrix"));
  BOOST_TEST(reading("a;b;1.234,5\nb;c;2,5\n", "in", {.min_weight = 1000}) == "a-b c");
  BOOST_TEST(contains(reading("a,b;c\nc,d;e\n"), "--separator"));
  BOOST_TEST(reading("a,b;c\nc;e\n", "in", {.separator = ';'}) == "a,b-c c-e");
  BOOST_TEST(
      contains(reading("Elm Oak\nElm Crab Apple\n"), "in:2: expected two vertex names and then numbers"));
  BOOST_TEST(contains(reading("1 2 3\n2 3\n3 4\n4 5\n"), "--format adjlist"));
  BOOST_TEST(contains(reading("5 5\n1 2\n2 3\n3 4\n4 5\n5 1\n"), "the counts of vertices and edges"));
  BOOST_TEST(contains(reading("a;b;1,234\nb;c;2\n", "in", {.min_weight = 2}), "decimals or thousands"));
}

BOOST_AUTO_TEST_CASE(two_likely_pairs_of_columns_are_both_named) {
  BOOST_TEST(contains(reading("host,guest,room1,room2\na,b,x,y\nb,c,y,z\n", "in", {.header = true}),
                      "the columns \"room1\" and \"room2\", or in the columns \"host\" and \"guest\""));
  BOOST_TEST(contains(reading("drug,target,source\na,x,book\nb,y,web\n"),
                      "or in the columns \"drug\" and \"target\""));
  BOOST_TEST(contains(reading("key,Code A,Code B,Name A,Name B\n1,5,6,a,b\n2,6,7,b,c\n"),
                      "\"Name A\" and \"Name B\""));
  BOOST_TEST(reading("t,i,j\n100,1,2\n120,2,3\n140,1,3\n160,3,4\n") == "1-2 1-3 2-3 3-4");
}

BOOST_AUTO_TEST_CASE(a_narrow_labelled_matrix_is_no_list) {
  for (const char* text : {",x,y,z\na,2,7,3\nb,8,2,0\n", "plant,x,y,z\na,2,7,3\nb,8,2,0\n"})
    BOOST_TEST(contains(reading(text), "two sets of vertices, give --bipartite"));
  for (const char* text : {",x,y\na,2,7\nb,8,2\nc,3,0\n", "plant,x1,x2\na,2,7\nb,8,2\nc,3,0\n"})
    BOOST_TEST(contains(reading(text), "--format matrix or --format edgelist"));
  BOOST_TEST(reading("user,7,9\n3,2,0\n4,0,5\n8,1,1\n", "in", {.bipartite = true}) == "3=7 4=9 8=7 8=9");
  BOOST_TEST(reading("who,2019,2020,2021\na,2,0,0\nb,0,5,3\nc,0,0,0\n", "in", {.bipartite = true}) ==
             "a=2019 b=2020 b=2021 c");
  BOOST_TEST(reading(",a,b\na,0,3\nb,3,0\n") == "a-b");
  BOOST_TEST(reading(",0,1,2\n0,5,6,1\n1,6,7,1\n2,7,8,2\n3,8,5,2\n") == "5-6 5-8 6-7 7-8");
  BOOST_TEST(reading("plot,v,w,x,y,z\n11,3,0,0,0,0\n12,0,2,0,0,0\n15,0,0,4,0,0\n16,0,0,0,2,0\n20,0,0,0,0,2\n",
                     "in", {.bipartite = true}) == "11=v 12=w 15=x 16=y 20=z");
}

BOOST_AUTO_TEST_CASE(a_column_that_may_say_which_rows_are_edges_is_not_ignored) {
  std::string text = "from,to,seen\n";
  for (int i = 0; i < 300; ++i) text += "a,b,1\n";
  BOOST_TEST(reading(text) == "a-b");
  text += "b,c,0\n";
  BOOST_TEST(contains(reading(text), "--weight seen reads it so, and --weight none makes every row an edge"));
  BOOST_TEST(reading(text, "in", {.weight = "seen"}) == "a-b c");
  BOOST_TEST(reading(text, "in", {.weight = "none"}) == "a-b b-c");
  BOOST_TEST(reading(text + "c,d,2\n") == "a-b b-c c-d");
  BOOST_TEST(contains(reading("from,to,met\na,b,Yes\nb,c,No\n"), "--weight met"));
  BOOST_TEST(reading("from,to,met\na,b,Yes\nb,c,No\n", "in", {.weight = "met"}) == "a-b c");
  BOOST_TEST(contains(reading("from,to,score,label\na,b,0.9,1\nb,c,0.2,0\n"), "--weight label"));
  BOOST_TEST(reading("from,to,count,mutual\na,b,2,1\nb,c,3,0\n") == "a-b b-c");
}

BOOST_AUTO_TEST_CASE(the_columns_are_reported) {
  const auto columns =
      parse_network("year,to,from,Type,count\n1999,a,b,Directed,2\n2000,b,c,Directed,1\n", "in")
          .folded.columns;
  BOOST_REQUIRE(columns);
  BOOST_TEST((columns->source == "from" && columns->target == "to" && columns->weight == "count"));
  BOOST_TEST(columns->ignored == std::vector<std::string>{"year"});
  BOOST_TEST(parse_network("a b 1 1999\nb c 2 2001\n", "in").folded.columns->ignored ==
             std::vector<std::string>{"4"});
}

BOOST_AUTO_TEST_CASE(named_columns_mean_a_header) {
  const read_options named = {.source = "left", .target = "right"};
  for (const char* text :
       {"#key\tleft\tright\n1\ta\tb\n2\tb\tc\n", "# An export\n# key left right\n# 2 rows\n1 a b\n2 b c\n",
        "Made,by,us\nleft,kind,right\na,x,b\nb,x,c\n", "#left,right\na,b\nb,c\n"})
    BOOST_TEST(reading(text, "in", named) == "a-b b-c", text << " gave " << reading(text, "in", named));
  BOOST_TEST(reading("a b {'cost': 1}\nb c {'cost': 2}\n", "in", {.weight = "cost"}) == "a-b b-c");
}

BOOST_AUTO_TEST_CASE(totals_are_left_out_with_a_note) {
  const read_options sides = {.bipartite = true};
  for (const char* text : {",x,y,z\na,2,1,4\nb,3,5,0\nc,0,0,1\nSumme,5,6,5\n",
                           ",x,y,z,All\na,2,1,4,7\nb,3,5,0,8\nc,0,0,1,1\nAll,5,6,5,16\n",
                           ",Total,x,y,z\na,7,2,1,4\nb,8,3,5,0\nc,1,0,0,1\n"}) {
    BOOST_TEST(reading(text, "in", sides) == "a=x a=y a=z b=x b=y c=z");
    BOOST_TEST(contains(parse_network(text, "in", sides).folded.notes.at(0), "which holds totals"));
  }
  BOOST_TEST(reading(",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\nTotal,1,2,1\n") == "a-b b-c");
  BOOST_TEST(reading(",a,b,c,Sum\na,0,1,0,1\nb,1,0,1,2\nc,0,1,0,1\nSum,1,2,1,4\n") == "a-b b-c");
  BOOST_TEST(reading(",x,y,z\na,1,0,0\nb,0,1,1\nhub,1,1,1\n", "in", sides) ==
             "a=x b=y b=z hub=x hub=y hub=z");
  BOOST_TEST(reading(",BP,Eni,Total\nBP,0,1,1\nEni,1,0,0\nTotal,1,0,0\n") == "BP-Eni BP-Total");
}

BOOST_AUTO_TEST_CASE(two_sides_are_not_advised_where_they_would_be_wrong) {
  for (const char* text : {"0 0 1 2 3 4\n1 2 2 3 4 5\n", ",a,b,c,d\na,0,1,0,0\nb,1,0,1,0\nc,0,1,0,0\n",
                           ",a,b,c\na,0,1,0\nb,1,0,1\nsea,0,1,0\n"}) {
    BOOST_TEST(reading(text).starts_with("in: "));
    BOOST_TEST(!contains(reading(text), "--bipartite"));
  }
}

BOOST_AUTO_TEST_CASE(a_format_that_is_not_read_is_named) {
  using namespace std::string_literals;
  for (const auto& [text, kind] : std::initializer_list<std::pair<std::string, std::string>>{
           {"# a\nb 2\nc 1\n# b\nc 3\n", "LGL"},
           {"# 1\n2\n3\n# 2\n3\n", "LGL"},
           {"# written today\nx 0\na 2\nb {}\nc {'weight': 2}\n", "multiline adjacency list"},
           {"c colours\np edge 3 2\ne 1 2\ne 2 3\n", "DIMACS"},
           {"MATLAB 5.0 MAT-file\0"s, "MATLAB"},
           {"BZh91AY&SY\0"s, "bzip2"},
           {"edges.txt"s.append(248, '\0') + "ustar\0"s, "tar archive"}}) {
    BOOST_TEST(contains(reading(text), kind));
    BOOST_TEST(!contains(reading(text), "--encoding"));
  }
  BOOST_TEST(reading("# monday\n1 2\n# tuesday\n2 3\n") == "1-2 2-3");
  BOOST_TEST(contains(reading("a\0 \0b\0"s), "--encoding UTF-16LE"));
}

BOOST_AUTO_TEST_CASE(a_number_may_have_only_one_spelling) {
  BOOST_TEST(contains(reading("1 3.0\n3 4.0\n"), "\"3.0\" and \"3\""));
  BOOST_TEST(contains(reading("1e+05 2\n2 100000\n"), "\"1e+05\" and \"100000\""));
  BOOST_TEST(contains(reading("3 1\n3.0 2\n", "in", {.bipartite = true}), "\"3.0\" and \"3\""));
  BOOST_TEST(reading("3 3.0\n4 4.0\n", "in", {.bipartite = true}) == "L3=3.0 L4=4.0");
  BOOST_TEST(reading("1.0 2.0\n2.0 1.5\n") == "1.0-2.0 1.5-2.0");
}

BOOST_AUTO_TEST_CASE(names_that_look_alike_stay_apart_with_a_note) {
  for (const std::string other :
       {"Zoë LI", "Zoë  Li", "Zoë\u00a0Li", "Zoe\u0308 Li", "\uff3aoë Li", "Zoë Li."}) {
    const network net = parse_network("from,to\nZoë Li,b\nb," + other + "\n", "in");
    BOOST_TEST(net.names.size() == 3U);
    BOOST_TEST(contains(net.folded.notes.at(0), "\"Zoë Li\" and \"" + other + '"'));
  }
  BOOST_TEST(parse_network("Zoë Zoe\n7 007\n", "in").folded.notes.empty());
  BOOST_TEST(parse_network("a A\nb B\n", "in", {.bipartite = true}).folded.notes.empty());
}

BOOST_AUTO_TEST_CASE(columns_that_count_separately_seem_to_be_two_sets) {
  std::string separate;
  std::string shared;
  for (int i = 0; i < 12; ++i) {
    separate += fmt::format("{} {}\n", 1 + i % 4, 12 - i);
    shared += fmt::format("{} {}\n", 1 + i % 4, 2 + i);
  }
  BOOST_TEST(parse_network(separate, "in").folded.seems_bipartite);
  BOOST_TEST(!parse_network(shared, "in").folded.seems_bipartite);
}

BOOST_AUTO_TEST_CASE(a_missing_end_is_no_vertex) {
  for (const std::string mark : {"NA", "nan", "NULL", "#N/A", "-"}) {
    BOOST_TEST(contains(reading("from,to\nAnn,Bob\nBob," + mark + "\n"),
                        "in:3: expected two vertex names, found " + mark));
    BOOST_TEST(contains(reading("1 2\n3 " + mark + "\n"), "in:2: expected two vertex names"));
  }
  BOOST_TEST(reading("from,to\nNa,Nan\nNan,\"NA\"\n") == "NA-Nan Na-Nan");
  const network net = parse_network("graph { NA -- b -- null }", "in");
  for (const file_format format : {file_format::csv, file_format::edgelist})
    BOOST_TEST(reading(scratch_folder().written(format, net)) == "NA-b b-null");
}

BOOST_AUTO_TEST_CASE(a_broken_table_is_refused_with_its_line) {
  BOOST_TEST(reading(" \n") == "in: the file is empty");
  BOOST_TEST(reading("source,target\n") == "in: the file holds no edges");
  BOOST_TEST(reading("a b\r\nc\r\nb c\r\n") == "in:2: expected two vertex names, found one");
  BOOST_TEST(reading("a\na,b\nb,c\n") == "in:1: expected two vertex names, found one");
  BOOST_TEST(reading("1\n1 2\n2 3\n") == "in:1: expected two vertex names, found one");
  BOOST_TEST(reading("source,target\na,b\nb,\n") == "in:3: expected two vertex names, found one");
  BOOST_TEST(reading("source,target\na,b\n\"b,c\n") == "in:3: a quote is not closed");
  BOOST_TEST(contains(reading("source,target\na,b\nSmith, J,b\n"), "in:3: expected 2 cells, found 3"));
  BOOST_TEST(contains(reading("source,target,weight\na,b,1\nb,c"), "cut short"));
  BOOST_TEST(contains(reading("source,target,weight\na,b,1\nb,c,x\n"), "in:3: expected a weight"));
  BOOST_TEST(contains(reading("0 1 0\n1 0 1\n0 1 0\n1 1 0\n0 0 1\n"), "has 5 rows and 3 columns"));
  BOOST_TEST(contains(reading(",w,x,y,z\na,0,1,0,0\nb,1,0,1,0\n"), "has 2 rows and 4 columns"));
  BOOST_TEST(contains(reading("0 1 0 0\n1 0 1\n0 1 0 0\n0 0 0 0\n"), "in:2: expected 4 cells"));
  BOOST_TEST(contains(reading(",a,b,c\na,0,1,0\nb,1,0,x\nc,0,1,0\n"), "in:3: expected a weight"));
  BOOST_TEST(
      contains(reading(",a,b,x\na,0,1,0\nb,1,0,1\nc,0,1,0\n"), "the label \"c\" must stand once above"));
}

BOOST_AUTO_TEST_CASE(weights_fold_by_the_rule) {
  const std::string text = "a b 2\nb a 1\nc c 1\nb c 0\nc d 0.5\n";
  const file_folding folded = parse_network(text, "in").folded;
  BOOST_TEST((folded.entries == 5 && folded.merged == 1 && folded.loops == 1 && folded.weak == 1));
  BOOST_TEST(reading(text) == "a-b c-d");
  BOOST_TEST(reading(text, "in", {.min_weight = 2}) == "a-b c d");
  BOOST_TEST(reading(text, "in", {.weight = "none"}) == "a-b b-c c-d");
  BOOST_TEST(contains(reading("a b 1\nb c -1\n"), "in:2: the weight -1 is negative"));
  BOOST_TEST(contains(reading("a b\nb c\n", "in", {.min_weight = 2}), "--min-weight needs weights"));

  const std::string correlations = "1 0.2 0.7\n0.2 1 0.4\n0.7 0.4 1\n";
  BOOST_TEST(contains(reading(correlations), "as in a correlation matrix"));
  BOOST_TEST(reading(correlations, "in", {.min_weight = 0.4}) == "0-2 1-2");
}

BOOST_AUTO_TEST_CASE(text_is_utf8_unless_it_or_the_caller_says_otherwise) {
  BOOST_TEST(contains(reading("a b\nb caf\xe9\n"), "in:2: the text is not UTF-8"));
  BOOST_TEST(reading("b caf\xe9\n", "in", {.encoding = "windows-1252"}) == "b-café");
  BOOST_TEST(reading(std::string("\xff\xfe"
                                 "b\0 \0\xe9\0",
                                 8)) == "b-é");
}

BOOST_AUTO_TEST_CASE(names_are_numbered_as_a_map_would) {
  detail::random_stream random(1);
  detail::name_table table;
  std::map<std::string, std::size_t> literal;
  for (int i = 0; i < 20'000; ++i) {
    std::string name;
    for (std::size_t left = random.below(10); left > 0; --left) name += "0000119Az{"[random.below(10)];
    BOOST_REQUIRE_EQUAL(table.find(name).has_value(), literal.contains(name));
    BOOST_REQUIRE_EQUAL(table.insert(name), literal.try_emplace(name, literal.size()).first->second);
  }
}

BOOST_AUTO_TEST_SUITE_END()
