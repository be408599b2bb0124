"""Features of the vertices, from tables, matrices and the network's own file."""

import json

import networkx as nx
import numpy as np
from harness import CommandCase, rows_of

SIZE = 60
NAMES = [f"v{v}" for v in range(SIZE)]
TOWNS = ["Ely", "Rye", "Hay"]
AGES = np.arange(SIZE) / 4
AGE_AND_TOWN = [
    {"name": "age", "kind": "number"},
    {"name": "town", "kind": "category", "categories": 3},
]


def villages():
    """Three groups, by the remainder of the vertex's number."""
    group = np.arange(SIZE) % 3
    chance = np.where(group[:, None] == group, 0.4, 0.02)
    graph = nx.empty_graph(NAMES)
    ends = np.argwhere(np.triu(np.random.default_rng(2).random(chance.shape) < chance, 1))
    graph.add_edges_from((NAMES[u], NAMES[v]) for u, v in ends)
    for v, name in enumerate(NAMES):
        graph.nodes[name].update(age=float(AGES[v]), town=TOWNS[v % 3])
    return graph


def table(row="{},{},{}\n", header="name,age,town\n", vertices=range(SIZE)):
    return header + "".join(row.format(NAMES[v], AGES[v], TOWNS[v % 3], v) for v in vertices)


class FeatureCase(CommandCase):
    def setUp(self):
        super().setUp()
        self.graph = villages()
        nx.write_graphml(self.graph, self.folder / "net.graphml")
        nx.write_edgelist(self.graph, self.folder / "net.txt", data=False)
        self.file("people.csv", table())

    def info(self, *words):
        done = self.attempt("info", "--json", *words)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout), done.stderr

    def fit(self, *words, network="net.graphml"):
        return self.succeed("estimate", network, "--interval", "none", *words)


class Reading(FeatureCase):
    def test_features_are_used_only_when_asked_for(self):
        self.assertEqual(self.info("net.graphml")[0]["features"], [])
        self.assertIn(
            "features  age (number), town (3 categories)\n",
            self.succeed("info", "net.graphml", "--attributes", "age, Town"),
        )

    def test_attributes_of_each_format(self):
        nx.write_gml(self.graph, self.folder / "net.gml")
        nx.write_gexf(self.graph, self.folder / "net.gexf")
        self.file("net.dot", table("{} [age={}, town={}];\n", "graph { v0 -- v1;\n") + "}")
        self.file("net.net", table('{3}1 "{0}" age {1} town {2}\n', "*Vertices 600\n") + "*Edges\n1 2\n")
        for name in ["net.graphml", "net.gml", "net.gexf", "net.dot", "net.net"]:
            self.assertEqual(self.info(name, "--attributes", "age,town")[0]["features"], AGE_AND_TOWN, name)
        self.refuse(1, 'no attribute "twon"; they have ', "links", "net.gml", "--attributes", "twon")
        self.refuse(1, "they have none", "links", "net.txt", "--attributes", "age")

    def test_tables_as_people_save_them(self):
        expected = self.fit("--attributes", "age,town")
        for text in [
            table(vertices=reversed(range(SIZE))),
            table(header=""),
            table(header="The census\n"),
            table("{};{};{}\r\n", "\ufeffThe census;;\r\n\r\nPerson;Age;Town\r\n").replace(".", ","),
            table("{}\t{}\t{}\t\n", "# saved today\nID\tAGE\tTOWN\t\n"),
            table('"{}" {} "{}"\n', '"age" "town"\n'),
            table('"{3}","{0}",{1},"{2}"\n', '"","name","age","town"\n'),
            table("{1},{0},{2}\n", "age,person,town\n"),
            table(",{},{},{}\n", ",,age,town\n"),
        ]:
            self.file("saved.csv", text)
            found, notes = self.info("net.graphml", "--features", "saved.csv")
            self.assertEqual(
                ([each["kind"] for each in found["features"]], notes), (["number", "category"], ""), text[:60]
            )
            self.assertEqual(self.fit("--features", "saved.csv"), expected, text[:60])

    def test_the_kinds_of_columns(self):
        self.file("ring.txt", "a b\nb c\nc d\nd a\n")
        self.file(
            "t.csv", "id,n,zip,flag,typo\na,1,007,TRUE,1\nb,NA,12,false,2\nc,,12,,3\nd,2e3,N/A,True,4x\n"
        )
        found, notes = self.info("ring.txt", "--features", "t.csv")
        self.assertEqual([each.get("categories") for each in found["features"]], [None, 2, None, 4])
        self.assertRegex(notes, '^edgeprob: t.csv: "typo" holds mostly numbers.* "4x"\n$')

    def test_matrices_dense_and_sparse(self):
        values = np.column_stack([AGES, np.arange(SIZE) % 3 - 1])
        self.file("numbers.csv", "".join(f"{name},{a},{b}\n" for name, (a, b) in zip(NAMES, values)))
        np.save(self.folder / "rows.npy", values)
        np.save(self.folder / "columns.npy", np.asfortranarray(values, ">f4"))
        banner = "%%MatrixMarket matrix {} real general\n"
        self.file("dense.mtx", banner.format("array") + f"{SIZE} 2\n" + "\n".join(map(str, values.T.flat)))
        halves = [f"{v + 1} {k + 1} {values[v, k] / 2}\n" for v, k in np.argwhere(values)[::-1]] * 2
        self.file("sparse.mtx", banner.format("coordinate") + f"{SIZE} 2 {len(halves)}\n" + "".join(halves))
        expected = self.fit("--features", "numbers.csv")
        for name in ["rows.npy", "columns.npy", "dense.mtx", "sparse.mtx"]:
            self.assertEqual(self.fit("--features", name), expected, name)
        np.save(self.folder / "wide.npy", np.eye(SIZE, 5000, dtype=bool))
        self.assertIn("and 4988 more", self.succeed("info", "net.txt", "--features", "wide.npy"))
        np.save(self.folder / "one.npy", AGES)
        self.assertEqual(len(self.info("net.txt", "--features", "one.npy")[0]["features"]), 1)

    def test_unknown_and_missed_vertices_are_counted(self):
        self.file("some.csv", table(header="V0,1,Ely\nZed,2,Rye\n", vertices=range(3, SIZE)))
        found, notes = self.info("net.graphml", "--features", "some.csv")
        self.assertEqual(found["vertices"], SIZE)
        self.assertRegex(notes, 'left out 2 vertices, such as "V0", .*--add-vertices')
        self.assertIn('no row for 3 vertices, such as "v0"', notes)

    def test_each_side_has_its_own(self):
        self.file("visits.csv", "plant,bee\n1,1\n1,2\n2,2\n3,1\n")
        self.file("plants.csv", "id,height\n1,5\n2,7\n3,9\n4,2\n")
        self.file("bees.csv", "id,kind\n1,mason\n2,honey\n7,honey\n")
        both = ["visits.csv", "--features", "plants.csv", "--column-features", "bees.csv"]
        found, notes = self.info(*both, "--bipartite", "--add-vertices")
        self.assertEqual((found["rows"], found["columns"], found["edges"]), (4, 3, 4))
        self.assertIn('added 1 vertex, "7", without edges, to the second side', notes)
        self.succeed("estimate", *both, "--bipartite", "--add-vertices", "-o", "out.graphml")
        again = self.info("out.graphml")[0]
        self.assertEqual((again["rows"], again["columns"], again["edges"]), (4, 3, 4))
        self.refuse(1, "this is not one", "links", "net.txt", "--column-features", "people.csv")


class Using(FeatureCase):
    def test_a_new_vertex_needs_asking_for_and_gets_links_within_its_group(self):
        self.file("more.csv", table() + "new,3,Rye\n")
        asked = ["links", "net.txt", "--features", "more.csv", "--vertex", "new", "--missing", 10]
        refused = self.attempt(*asked)
        self.assertEqual(refused.returncode, 1)
        self.assertIn("--add-vertices", refused.stderr)
        done = self.attempt(*asked, "--add-vertices")
        self.assertIn('added 1 vertex, "new"', done.stderr)
        towns = [TOWNS[NAMES.index(row["target"]) % 3] for row in rows_of(done.stdout)]
        self.assertEqual(towns, ["Rye"] * 10)

    def test_what_does_not_fit_is_refused(self):
        np.save(self.folder / "short.npy", np.ones((SIZE - 1, 2)))
        np.save(self.folder / "endless.npy", np.full((SIZE, 2), np.inf))
        (self.folder / "latin.csv").write_bytes(table().replace("Ely", "Évry").encode("latin-1"))
        for cause, name in [
            ('the vertex "v4" has more than one row', self.file("twice.csv", table() + "v4,1,Ely\n")),
            ("a row for each of the 60 vertices of the network, but have 59", "short.npy"),
            ("infinite", "endless.npy"),
            ("no row names a vertex", self.file("upper.csv", table().upper())),
            ("long.csv:62: expected 3 cells", self.file("long.csv", table() + "x,1,Ely,2\n")),
            ("found one column", self.file("one.csv", "x\ny\n")),
            ("the file is empty", self.file("empty.csv", "")),
            ("--encoding", "latin.csv"),
            ("No such file", "absent.csv"),
        ]:
            self.refuse(1, cause, "estimate", "net.txt", "--features", name, "-o", "out.csv")
        self.refuse(2, "--add-vertices needs", "links", "net.txt", "--add-vertices")

    def test_a_method_that_reads_none_is_refused_except_in_a_comparison(self):
        given = ["net.txt", "--features", "people.csv"]
        for words in [["estimate"], ["estimate", "-o", "a.png"], ["links"], ["report", "-o", "a.html"]]:
            self.refuse(2, "the method loo reads no features", *words, *given, "--method", "loo")
        self.refuse(2, "use --method stacked", "estimate", *given, "--neighbors", 5)
        scores = [
            json.loads(self.succeed("compare", *words, "--methods", "loo,stacked", "--folds", 1, "--json"))
            for words in (given, given[:1])
        ]
        self.assertEqual(*(each["methods"]["loo"]["log_loss"] for each in scores))

    def test_no_output_replaces_the_features(self):
        for subcommand in ["estimate", "links"]:
            self.refuse(
                2, "would replace", subcommand, "net.txt", "--features", "people.csv", "-o", "people.csv"
            )

    def test_a_report_says_how_to_make_it_again(self):
        page = self.succeed(
            "report",
            "net.graphml",
            "--features",
            self.folder / "people.csv",
            "--attributes",
            "age",
            "-o",
            "-",
        )
        self.assertIn("net.graphml --attributes age --features people.csv -o", page)

    def test_a_batch_reads_them_and_notices_a_change(self):
        def run():
            done = self.succeed(
                "batch", "net.txt", "people.csv", "--features", "people.csv", "-o", "out", "--json"
            )
            (row,) = json.loads(done)["networks"]
            return row

        self.assertEqual([run()["reused"], run()["reused"]], [False, True])
        self.file("people.csv", table(vertices=range(1, SIZE)))
        row = run()
        self.assertFalse(row["reused"])
        self.assertIn('no row for 1 vertex, "v0"', row["folding"])
        expected = self.succeed("estimate", "net.txt", "--features", "people.csv")
        self.assertEqual((self.folder / "out/net.csv").read_text(), expected)
