"""edgeprob-mpi on two ranks of this machine."""

import os
import re
import subprocess

from harness import KARATE, LES_MISERABLES, CommandCase

LAUNCH = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",  # shared memory alone
    "ASAN_OPTIONS": "detect_leaks=0",  # Open MPI keeps its memory to the end
}


class Ranks(CommandCase):
    def on_two_ranks(self, *words):
        command = [os.environ["MPIEXEC"], "-n", "2", os.environ["EDGEPROB_MPI"], "batch", *map(str, words)]
        return subprocess.run(
            command, env=os.environ | LAUNCH, cwd=self.folder, capture_output=True, text=True, timeout=120
        )

    def files_in(self, name):
        folder = self.folder / name
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    def test_the_ranks_of_a_machine_share_its_memory(self):
        if os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE") > 48e9:
            self.skipTest("the largest result fits in this machine")
        self.file("wide.net", "*Vertices 65535\n*Edges\n1 2\n")
        words = ["wide.net", "-o", "out", "--output-format", "npy"]
        alone, shared = (
            float(re.search(r"the budget is (\S+) GB", done.stderr)[1])
            for done in (self.attempt("batch", *words), self.on_two_ranks(*words))
        )
        self.assertLess(shared, 0.75 * alone)

    def test_ranks_write_the_same_bytes_as_one_process(self):
        for size in range(5, 11):
            self.file(f"in/ring{size}.txt", "".join(f"v{v} v{(v + 1) % size}\n" for v in range(size)))
        bad = self.file("in/bad.txt", "a b\nc\n")
        inputs = ["in", KARATE, LES_MISERABLES]
        self.assertEqual(self.attempt("batch", *inputs, "-o", "one").returncode, 1)
        done = self.on_two_ranks(*inputs, "-o", "two")
        self.assertEqual(done.returncode, 1)
        self.assertIn("in/bad.txt:2", done.stderr)
        self.assertEqual(self.files_in("two"), self.files_in("one"))

        bad.unlink()
        done = self.on_two_ranks(*inputs, "-o", "two")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("0 estimated, 8 already done, 0 failed", done.stdout)

    def test_a_batch_that_cannot_start_ends_every_rank(self):
        (self.folder / "empty").mkdir()
        done = self.on_two_ranks("empty", "-o", "out")
        self.assertEqual((done.returncode, done.stderr.count("found no networks")), (1, 1))
