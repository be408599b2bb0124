"""We read what NetworkX, igraph, SciPy and pandas write, and they read what we write."""

import json
import warnings
from collections import Counter

import igraph
import networkx as nx
import pandas as pd
import scipy.io
from harness import LES_MISERABLES, CommandCase, rows_of

VALUES = ("probability", "lower", "upper")


def pairs_in(rows):
    return {frozenset((row["source"], row["target"])) for row in rows if row["observed"] == "1"}


class Interoperability(CommandCase):
    def setUp(self):
        super().setUp()
        warnings.simplefilter("ignore")

    def estimates(self, path):
        return rows_of(self.succeed("estimate", path, "--method", "loo", "--neighbors", 2))

    def test_we_read_their_files(self):
        graph = nx.les_miserables_graph()
        copy = igraph.Graph.from_networkx(graph, vertex_attr_hashable="name")
        named = {
            "nx.graphml": lambda path: nx.write_graphml(graph, path),
            "nx.gexf": lambda path: nx.write_gexf(graph, path),
            "nx.gml": lambda path: nx.write_gml(graph, path),
            "nx.net": lambda path: nx.write_pajek(graph, path),
            "nx.edgelist.gz": lambda path: nx.write_edgelist(graph, path),
            "nx.txt": lambda path: nx.write_weighted_edgelist(graph, path),
            "nx.adjlist": lambda path: nx.write_adjlist(graph, path),
            "list.csv": nx.to_pandas_edgelist(graph).to_csv,
            "matrix.csv": nx.to_pandas_adjacency(graph).to_csv,
            "ig.graphml": copy.write_graphml,
            "ig.gml": copy.write_gml,
            "ig.dot": copy.write_dot,
            "ig.ncol": copy.write_ncol,
        }
        numbered = {
            "ig.net": copy.write_pajek,
            "ig.edges": copy.write_edgelist,
            "ig.txt": copy.write_adjacency,
            "sparse.mtx": lambda path: scipy.io.mmwrite(path, nx.to_scipy_sparse_array(graph)),
            "dense.mtx": lambda path: scipy.io.mmwrite(path, nx.to_numpy_array(graph)),
        }
        for name, write in (named | numbered).items():
            with self.subTest(name):
                write(str(self.folder / name))
                if name in named:
                    self.assertEqual(pairs_in(self.estimates(name)), set(map(frozenset, graph.edges)))
                else:
                    info = json.loads(self.succeed("info", name, "--json"))
                    self.assertEqual((info["vertices"], info["edges"]), (77, 254))

    def test_they_read_our_files(self):
        graph = nx.MultiDiGraph()
        graph.add_node("alone", colour="red")
        for i, (u, v) in enumerate(["ab", "ba", "ab", "bc", "cd", "da", "ac"]):
            graph.add_edge(f"{u} <&> {u}", f"{v} <&> {v}", key=i, weight=i + 0.5, note=f'say "{i}"')
        nx.write_graphml(graph, self.folder / "in.graphml")
        nx.write_gexf(graph, self.folder / "in.gexf")
        nx.write_gml(graph, self.folder / "in.gml")
        expected = Counter(
            (row["source"], row["target"], float(row["weight"]), *(float(row[name]) for name in VALUES))
            for row in self.estimates("in.graphml")
        )
        self.assertEqual(sum(expected.values()), 7)

        def entries(edges, name):
            return Counter(
                (name(u), name(v), data["weight"], *(data[key] for key in VALUES)) for u, v, data in edges
            )

        readers = {"graphml": nx.read_graphml, "gexf": nx.read_gexf, "gml": nx.read_gml}
        for source in readers:
            for extension, read in readers.items():
                with self.subTest(source=source, output=extension):
                    out = self.folder / f"out.{extension}"
                    self.succeed("estimate", f"in.{source}", "-o", out, "--method", "loo", "--neighbors", 2)
                    back = read(out)
                    back = nx.relabel_nodes(back, nx.get_node_attributes(back, "label"))
                    self.assertTrue(back.is_directed())
                    self.assertEqual(entries(back.edges(data=True), str), expected)
                    self.assertEqual(back.nodes["alone"]["colour"], "red")
                    self.assertIn('say "3"', {note for *_, note in back.edges(data="note")})
                    if extension == "gexf" or source == "gml":  # igraph leaves NetworkX's &#38; undecoded
                        continue
                    other = igraph.read(str(out))
                    names = other.vs["label" if "label" in other.vs.attributes() else "id"]
                    names = [name.replace("&#38;", "&") for name in names]
                    edges = [(*edge.tuple, edge.attributes()) for edge in other.es]
                    self.assertEqual(entries(edges, names.__getitem__), expected)

    def test_pandas_reads_our_tables(self):
        for name, separator in [("out.csv", ","), ("out.tsv", "\t")]:
            self.succeed("estimate", LES_MISERABLES, "-o", name)
            table = pd.read_csv(self.folder / name, sep=separator)
            self.assertEqual((len(table), table["weight"].sum()), (254, 820))
            self.assertTrue(table["probability"].between(table["lower"], table["upper"]).all())
