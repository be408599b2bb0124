"""An option's value means what it seems to, or is refused."""

import re

from harness import KARATE, CommandCase, rows_of

SUBCOMMANDS = "info estimate tune links compare blocks theta tau report batch simulate".split()
WRONG = {"INT": ["0x10", "1.5", "1e2", "9" * 21, " "], "FLOAT": ["0x1p-1", "nan", "inf", "1e999", "0.5x"]}


class Values(CommandCase):
    def test_a_leading_zero_is_decimal(self):
        self.assertEqual(
            len(rows_of(self.succeed("links", KARATE, "--method", "loo", "--missing", "010"))), 10
        )
        self.assertEqual(
            self.succeed("tune", KARATE, "--grid", "08,010"), self.succeed("tune", KARATE, "--grid", "8,+10")
        )

    def test_a_seed_has_no_sign(self):
        for words in [["estimate", KARATE], ["blocks", KARATE], ["simulate", "--model", "ring"]]:
            self.refuse(2, "--seed must be a whole number from 0", *words, "--seed", -1)
        self.succeed("simulate", "--model", "ring", "--seed", 2**64 - 1)

    def test_every_option_refuses_an_empty_value_and_a_malformed_number(self):
        seen = set()
        for name in SUBCOMMANDS:
            for flag, kind in re.findall(
                r"^ +(?:-\w, ?)? *(--[\w-]+)\S* (\w+)", self.succeed(name, "--help"), re.M
            ):
                if (flag, kind) in seen:
                    continue
                seen.add((flag, kind))
                words = [name] if name == "simulate" else [name, KARATE]
                words += ["-o", "out.html"] if name in ("report", "batch") and flag != "--output" else []
                for value in ["", *WRONG.get(kind, [])]:
                    with self.subTest(name=name, flag=flag, value=value):
                        self.refuse(2, flag, *words, flag, value)
        self.assertLessEqual({("--min-weight", "FLOAT"), ("--output", "TEXT"), ("--seed", "INT")}, seen)

    def test_an_empty_name_or_item(self):
        self.refuse(2, "empty", "info", "")
        self.refuse(2, "empty", "batch", KARATE, "", "-o", "out")
        self.refuse(2, "empty", "batch", KARATE, "-o", "")
        self.refuse(2, "--grid", "tune", KARATE, "--grid", "4,,8")
