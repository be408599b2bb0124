"""What 0.1.0 wrote still opens. Its batch was `batch in -o out`, and its graphs are of in/wheel.csv."""

import json
import shutil
from pathlib import Path

from harness import CommandCase, rows_of


class Release(CommandCase):
    def setUp(self):
        super().setUp()
        shutil.copytree(Path(__file__).with_name("written-by-0.1.0"), self.folder, dirs_exist_ok=True)

    def batch(self, *inputs):
        networks = json.loads(self.succeed("batch", *inputs, "-o", "out", "--json"))["networks"]
        return [(row["output"], row["reused"]) for row in networks]

    def test_annotated_graphs(self):
        def entries(name):
            rows = rows_of(self.succeed("estimate", name))
            return sorted(
                (row["source"], row["target"], row["observed"], row["weight"], row["note"]) for row in rows
            )

        for extension in ["graphml", "gexf", "gml", "dot"]:
            self.assertEqual(entries("wheel." + extension), entries("in/wheel.csv"))

    def test_results_keep_their_names_and_are_computed_again(self):
        self.assertEqual(self.batch("in/path.txt"), [("path.csv", False)])
        self.assertEqual(self.batch("in"), [("path.csv", True), ("wheel.csv", False)])
        self.assertEqual(
            (self.folder / "out/wheel.csv").read_text(), self.succeed("estimate", "in/wheel.csv")
        )

    def test_a_result_is_kept_from_another_network_of_the_same_name(self):
        self.file("in/path.txt", "a b\nb c\nc d\n")
        self.assertEqual(self.batch("in/path.txt"), [("path.txt.csv", False)])

    def test_a_file_of_the_user_is_kept(self):
        own = self.file("out/wheel.csv", "my own")
        self.assertEqual(self.batch("in/wheel.csv"), [("wheel.csv.csv", False)])
        self.assertEqual(own.read_text(), "my own")

    def test_results_are_no_networks(self):
        self.refuse(1, "found no networks", "batch", "out", "-o", "more")
