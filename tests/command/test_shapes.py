"""Directed and bipartite networks and unobserved pairs, through every subcommand that writes a result."""

import json

import networkx as nx
import numpy as np
import pandas as pd
from harness import CommandCase, rows_of

VALUES = ["probability", "lower", "upper"]


class Shapes(CommandCase):
    def setUp(self):
        super().setUp()
        random = np.random.default_rng(3)
        arcs = (random.random((14, 14)) < 0.3) * (1.0 - np.eye(14))
        screen = np.triu(arcs, 1)
        screen[:2, 9:] = np.nan
        web = (random.random((9, 13)) < 0.4) * 1.0
        web[0, :3] = np.nan
        self.cases = {
            "directed": (arcs, []),
            "undirected": (screen + screen.T, []),
            "bipartite": (web, ["--bipartite"]),
        }
        for shape, (matrix, _) in self.cases.items():
            rows, columns = ([f"v{i}" for i in range(size)] for size in matrix.shape)
            pd.DataFrame(matrix, rows, columns).to_csv(self.folder / f"{shape}.csv")

    def test_tables_and_arrays_hold_each_possible_pair(self):
        for shape, (matrix, words) in self.cases.items():
            with self.subTest(shape):
                info = json.loads(self.succeed("info", f"{shape}.csv", "--json", *words))
                halves = 2 if shape == "undirected" else 1
                self.assertEqual(
                    (info["shape"], info["edges"] * halves, info["unobserved"] * halves),
                    (shape, np.nansum(matrix), np.isnan(matrix).sum()),
                )
                np.save(self.folder / "in.npy", np.asfortranarray(matrix))
                summary = json.loads(self.succeed("estimate", "in.npy", "-o", "out.npy", "--json", *words))
                self.assertEqual((summary["shape"], summary["method"]), (shape, "stacked"))
                layers = np.load(self.folder / "out.npy")
                self.assertEqual(layers.shape, (3, *matrix.shape))

                rows = rows_of(self.succeed("estimate", f"{shape}.csv", "--pairs", "all", *words))
                places = [(int(row["source"][1:]), int(row["target"][1:])) for row in rows]
                possible = {"directed": np.not_equal, "undirected": np.less}.get(shape, lambda *_: True)
                self.assertEqual(places, [place for place in np.ndindex(matrix.shape) if possible(*place)])
                for (u, v), row in zip(places, rows):
                    self.assertEqual(row["observed"], "" if np.isnan(matrix[u, v]) else f"{matrix[u, v]:.0f}")
                    np.testing.assert_array_equal(np.float32([row[name] for name in VALUES]), layers[:, u, v])

    def test_links_point_the_right_way_and_prefer_unobserved_pairs(self):
        for shape, (matrix, words) in self.cases.items():
            done = self.attempt("links", f"{shape}.csv", "--missing", 500, "--spurious", 5, *words)
            rows = rows_of(done.stdout)
            found = [matrix[int(row["source"][1:]), int(row["target"][1:])] for row in rows]
            np.testing.assert_array_equal(found, [float(row["observed"] or "nan") for row in rows])
            np.testing.assert_array_equal(found[:-5], 0 if shape == "directed" else np.nan)
            self.assertEqual(found[-5:], [1] * 5)
            self.assertEqual("unobserved pairs alone" in done.stderr, shape != "directed")

        web = ["links", "bipartite.csv", "--bipartite", "--vertex"]
        self.assertIn("say which with --vertex Lv1 or --vertex Rv1", self.attempt(*web, "v1").stderr)
        self.assertEqual(
            [(row["source"], row["target"]) for row in rows_of(self.succeed(*web, "Rv1"))], [("v0", "v1")]
        )

    def test_each_arc_is_annotated_with_its_own_value(self):
        arcs = self.cases["directed"][0]
        nx.write_graphml(nx.DiGraph(arcs), self.folder / "in.graphml")
        for output in ["out.npy", "out.graphml"]:
            self.succeed("estimate", "in.graphml", "--method", "loo", "-o", output)
        values = np.load(self.folder / "out.npy")[0]
        annotated = nx.read_graphml(self.folder / "out.graphml", node_type=int)
        np.testing.assert_array_equal(
            nx.to_numpy_array(annotated, weight="probability", dtype="f4"), values * arcs
        )
        self.assertTrue((values != values.T)[arcs * arcs.T > 0].any())

    def test_listed_pairs_have_the_first_side_first_and_must_be_possible(self):
        web = ["estimate", "bipartite.csv", "--bipartite", "--pairs"]
        rows = rows_of(self.succeed(*web, self.file("good.txt", "v12 v3\nv0 v0\n")))
        self.assertEqual([(row["source"], row["target"]) for row in rows], [("v3", "v12"), ("v0", "v0")])
        done = self.attempt(*web, self.file("bad.txt", "v11 v12\n"))
        self.assertIn('bad.txt:1: "v11" and "v12" lie on the same side', done.stderr)
        self.assertEqual((done.returncode, done.stdout), (1, ""))

    def test_what_has_no_form_folds_directions_and_refuses_the_rest(self):
        for words in [
            ["estimate", "--method", "blended"],
            ["estimate", "-o", "a.png", "--method", "blended"],
            ["report", "-o", "a.html", "--method", "refined"],
        ]:
            done = self.attempt(*words, "directed.csv")
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assertIn("has no form for a directed network, so it ignored directions", done.stderr)
            for shape in ["undirected", "bipartite"]:
                done = self.attempt(*words, f"{shape}.csv", *self.cases[shape][1])
                self.assertEqual(done.returncode, 1)
                self.assertRegex(done.stderr, "has no form for .*: use ")
        blended = ["estimate", "directed.csv", "--method", "blended", "--pairs", "all"]
        self.assertEqual(self.succeed(*blended), self.succeed(*blended, "--undirected"))

    def test_every_shape_is_drawn_and_reported(self):
        for shape, (_, options) in self.cases.items():
            for words in [["estimate", "-o", "a.png"], ["report", "-o", "a.html"]]:
                done = self.attempt(*words, f"{shape}.csv", *options)
                self.assertEqual(done.returncode, 0, done.stderr)
                self.assertNotIn("ignored directions", done.stderr)
            self.assertIn(f'"shape":"{shape}"', (self.folder / "a.html").read_text(encoding="utf-8"))

    def test_a_list_that_may_be_directed_is_pointed_out(self):
        self.file("list.txt", "a b\nb a\nb c\nc d\n")
        for name in ["info", "estimate"]:
            self.assertIn("give --directed", self.attempt(name, "list.txt").stderr)
        self.assertIn("4 arcs (directed)", self.attempt("estimate", "list.txt", "--directed").stderr)

    def size_of(self, *words):
        info = json.loads(self.succeed("info", *words, "--json"))
        return info["vertices"], info["edges"], info["unobserved"]

    def test_annotation_keeps_absent_and_unobserved_entries(self):
        for mark, one, zero in [("NA", 1, 0), ("", 1, 0), ("-", 1.5, 0), ("None", 1, 0)]:
            rows = f"a,b,{one}\nb,a,{mark}\nb,c,{one}\nc,d,{one}\nd,a,{zero}\nd,e,{mark}\n"
            self.file("list.csv", "source,target,weight\n" + rows)
            for output in ["out.gexf", "out.graphml", "out.gml", "out.dot"]:
                with self.subTest(mark=mark, output=output):
                    self.succeed("estimate", "list.csv", "--directed", "-o", output)
                    self.assertEqual(self.size_of(output), (5, 3, 2))
            self.assertEqual(nx.read_gexf(self.folder / "out.gexf")["d"]["a"]["weight"], 0)

    def test_a_blank_row_of_an_unlabelled_matrix_is_unobserved(self):
        for shape, rows, columns, header in [
            ("bipartite", [2, 3], [], False),
            ("bipartite", [0], [4], True),
            ("directed", [0], [], False),
            ("directed", [13], [], True),
            ("directed", [], [0], False),
            ("undirected", [5], [5], False),
            ("undirected", [5], [5], True),
        ]:
            with self.subTest(shape=shape, rows=rows, columns=columns, header=header):
                matrix, words = self.cases[shape]
                matrix = matrix.copy()
                matrix[rows] = matrix[:, columns] = np.nan
                np.save(self.folder / "in.npy", matrix)
                frame = pd.DataFrame(matrix).add_prefix("v")
                frame.to_csv(self.folder / "in.csv", index=False, header=header)
                for name in ["csv", "npy"]:
                    self.succeed("estimate", f"in.{name}", "-o", f"of_{name}.npy", *words)
                np.testing.assert_array_equal(*(np.load(self.folder / f"of_{x}.npy") for x in ["csv", "npy"]))

    def test_padding_round_a_matrix_is_skipped_unless_it_may_be_a_vertex(self):
        for shape in ["directed", "bipartite"]:
            matrix, words = self.cases[shape]
            text = pd.DataFrame(matrix).to_csv(index=False, header=False)
            blank = "," * (matrix.shape[1] - 1) + "\n"
            expected = self.size_of(f"{shape}.csv", *words)
            for padded in [text.replace("\n", "\n\n"), text.replace("\n", ",\n")]:
                self.assertEqual(self.size_of(self.file("in.csv", padded), *words), expected)
            for padded in [blank + text, text + 2 * blank]:
                if shape == "bipartite":
                    self.refuse(1, "or padding round it", "info", self.file("in.csv", padded), *words)
                else:
                    self.assertEqual(self.size_of(self.file("in.csv", padded)), expected)
            indented = "".join("," + line for line in (blank + text).splitlines(keepends=True))
            self.refuse(1, "or padding round it", "info", self.file("in.csv", indented), *words)

    def test_two_columns_of_counts_are_not_taken_for_ends(self):
        random = np.random.default_rng(1)
        names = [f"p{i}" for i in range(30)]
        for mean, index in [(1, names), (300, names), (1, None)]:
            counts = random.poisson(mean, (30, 2))
            pd.DataFrame(counts, index, ["w", "x"]).to_csv(self.folder / "in.csv")
            self.refuse(1, "--format matrix", "info", "in.csv", "--bipartite")
            read = self.size_of("in.csv", "--bipartite", "--format", "matrix", "--min-weight", 1)
            self.assertEqual(read, (32, np.count_nonzero(counts), 0))
        ends = np.argwhere(self.cases["bipartite"][0] == 1)[:30]
        for index, words in [(names, ["--format", "edgelist"]), (None, [])]:
            pd.DataFrame(ends, index, ["plant", "visitor"]).to_csv(self.folder / "in.csv")
            self.assertEqual(self.size_of("in.csv", "--bipartite", *words)[1], 30)

    def test_the_columns_and_any_doubts_are_told(self):
        self.file("in.csv", "year,from,to,count\n1999,Ann,Bob,1\n2001,Bob,Cy,1\n2002,Cy,ann,1\n")
        taken = '"from" and "to" as the ends, "count" as the weight; ignored "year"'
        for name in ["info", "estimate"]:
            [line] = self.attempt(name, "in.csv").stderr.splitlines()
            self.assertIn(taken + '; "Ann" and "ann" differ only in case', line)
        self.assertIn(taken, self.succeed("info", "in.csv"))
        table = json.loads(self.succeed("info", "in.csv", "--json"))["table"]
        self.assertEqual(table, {"source": "from", "target": "to", "weight": "count", "ignored": ["year"]})

    def test_a_network_is_not_both_directed_and_bipartite(self):
        words = ["bipartite.csv", "--directed", "--bipartite"]
        self.refuse(2, "not both", "estimate", *words)
        self.assertEqual(self.size_of(*words, "--undirected")[0], 22)

    def test_blocks_give_a_vertex_that_was_never_observed_the_mean_of_its_side(self):
        random = np.random.default_rng(5)
        groups = np.arange(50) % 3 == 0
        drawn = (random.random((50, 50)) < np.where(groups[:, None] == groups, 0.7, 0.05)) * 1.0
        for model in ["plain", "dc"]:
            for matrix, words in [(drawn[:, :40].copy(), ["--bipartite"]), (drawn * (1 - np.eye(50)), [])]:
                matrix[0] = matrix[:, 0] = np.nan
                np.save(self.folder / "in.npy", matrix)
                method = ["--method", "blocks", "--model", model, "--interval", "none"]
                self.succeed("estimate", "in.npy", "-o", "out.npy", *method, *words)
                fitted = np.load(self.folder / "out.npy")[0]
                self.assertGreater(fitted[1:, 1:].std(), 0.25)
                np.testing.assert_allclose(fitted[0, 1:], fitted[1:, 1:].mean(0), atol=0.03)
                np.testing.assert_allclose(fitted[1:, 0], fitted[1:, 1:].mean(1), atol=0.03)

    def test_a_batch_fits_each_file_by_its_own_shape(self):
        self.file("ring.txt", "v0 v1\nv1 v2\nv2 v3\nv3 v4\nv4 v0\n")
        batch = ["batch", "ring.txt", "directed.csv", "undirected.csv", "-o", "out"]
        self.succeed(*batch)
        summary = rows_of((self.folder / "out/summary.csv").read_text())
        self.assertEqual(
            [(row["method"], row["shape"], row["unobserved"]) for row in summary],
            [("stacked", "undirected", "0"), ("stacked", "directed", "0"), ("stacked", "undirected", "10")],
        )
        for pairs, report in [
            ("v0 v2\n", "3 estimated"),
            ("v0 v2\n", "3 already"),
            ("v0 v3\n", "3 estimated"),
        ]:
            self.assertIn(report, self.succeed(*batch, "--unobserved", self.file("untested.txt", pairs)))

    def test_a_record_without_a_shape_keeps_its_name_and_is_done_again(self):
        self.succeed("batch", "directed.csv", "--undirected", "-o", "out")
        path = self.folder / "out/.edgeprob/directed.csv.json"
        record = json.loads(path.read_text())
        for key in ["method", "shape", "unobserved"]:
            del record["outcome"][key]
        path.write_text(json.dumps(record))
        [job] = json.loads(self.succeed("batch", "directed.csv", "-o", "out", "--json"))["networks"]
        self.assertEqual((job["output"], job["reused"], job["shape"]), ("directed.csv", False, "directed"))
