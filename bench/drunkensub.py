#!/usr/bin/env python3
"""Times drunkensub beside cp, perl, awk and sd on generated English, and checks every result.

Usage: bench/drunkensub.py [--mib N] [--runs N] [keys] [peers] [modes] [hostile] [small]
"""

import argparse
import hashlib
import itertools
import mmap
import os
import random
import re
import shutil
import statistics
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from harness import BIN, Command, measure, peak_mib, print_table, run_once

MIB = 1 << 20
DRUNKENSUB = BIN / "drunkensub"
KEYS = {"absent": "xylophone", "rare": "zeppelin", "`the`": "the", "`e`": "e"}

# By falling frequency. Drawn by Zipf's law, they give "the" about once in 65 bytes, "e" in 10.
WORDS = """the of and to a in that was he it is for with as his on be at by had not are but from
or have an they which one you were her all she there would their we him been has when who will
more no if out so said what up its about into than them can only other new some could time these
two may then do first any my now such like our over man me even most made after also did many
before must through back years where much your way well down should because each just those people
how too little state good very make world still own see men work long get here between both life
being under never day same another know while last might us great old year off come since against
go came right used take three house himself few general during without again place around however
home small found thought went say part once high upon school every does got united left number
course until always away something fact though water less public put think almost hand enough far
took head yet government system better set told nothing night end why called eyes find going look
asked later knew point next program city business give group toward young days let room president
side social given present several order national possible rather second face among form important
often things looked early white case become large need big four within felt along children saw
best church ever least power development light thing seemed family interest want members""".split()


def english_block() -> bytes:
    """One MiB of whole lines, with one "zeppelin" and a footnote mark on every tenth line."""
    draw = random.Random(1)
    weights = [1 / (rank + 13) for rank in range(len(WORDS))]
    lines = [" ".join(draw.choices(WORDS, weights, k=14)) + ("." if i % 10 else f" [{i % 97}].")
             for i in range(MIB // 50)]
    lines[5000] += " zeppelin"
    return "\n".join(lines).encode()[:MIB - 2] + b".\n"


class Subject:
    """A cached file made of one block, repeated, and a working copy that each run gets afresh."""

    def __init__(self, folder: Path, block: bytes, count: int, runs: int) -> None:
        self.block, self.count, self.runs = block, count, runs
        self.original, self.file, self.copy = folder / "original", folder / "file", folder / "copy"
        with open(self.original, "wb") as file:
            file.writelines(itertools.repeat(block, count))

    def refresh(self) -> None:
        self.file.unlink(missing_ok=True)
        self.copy.unlink(missing_ok=True)
        shutil.copyfile(self.original, self.file)
        os.sync()
        # A virtual machine backs memory on first use, which would slow cp most of all.
        with mmap.mmap(-1, 3 * len(self.block) * self.count, mmap.MAP_PRIVATE) as memory:
            memory.madvise(mmap.MADV_HUGEPAGE)
            for page in range(0, len(memory), mmap.PAGESIZE):
                memory[page] = 1

    def seconds(self, command: Command, runs: int = 0) -> float:
        return measure(command, runs or self.runs, prepare=self.refresh).seconds

    def beside_cp(self, command: Command) -> tuple[float, float]:
        """The median times of the command and of cp, taking turns."""
        pairs = [(self.seconds(["cp", self.file, self.copy], 1), self.seconds(command, 1))
                 for _ in range(self.runs)]
        return statistics.median(p[1] for p in pairs), statistics.median(p[0] for p in pairs)

    def numbered(self, pattern: str, shape: bytes) -> Iterator[bytes]:
        """The right result. `shape` is for the % operator, with @ for the match."""
        parts = re.split(f"({pattern})".encode(), self.block)
        matches = len(parts) // 2
        parts[1::2] = [shape.replace(b"@", match) for match in parts[1::2]]
        template = b"".join(parts)
        for index in range(self.count):
            yield template % tuple(range(1 + index * matches, 1 + (index + 1) * matches))

    def check(self, pattern: str, shape: bytes = b"@(%d)") -> None:
        expected = hashlib.sha1()
        for block in self.numbered(pattern, shape):
            expected.update(block)
        with open(self.file, "rb") as file:
            if hashlib.file_digest(file, "sha1").digest() != expected.digest():
                raise SystemExit(f"wrong output for {pattern[:40]}")


def against_cp(subject: Subject, cases: Sequence[tuple[str, Sequence[str], str, bytes]]) -> None:
    def rows() -> Iterator[Sequence[object]]:
        for label, arguments, pattern, shape in cases:
            command: Command = [DRUNKENSUB, *arguments, subject.file]
            seconds, cp_seconds = subject.beside_cp(command)
            subject.check(pattern, shape)
            subject.refresh()
            yield (label, f"{1000 * seconds:.0f}", f"{1000 * cp_seconds:.0f}",
                   f"{seconds / cp_seconds:.2f}", f"{peak_mib(command):.1f}")
    print_table([f"{subject.count} MiB", "ms", "`cp`, ms", "ratio", "peak MiB"], rows())


def keys(folder: Path, mib: int, runs: int) -> None:
    against_cp(Subject(folder, english_block(), mib, runs),
               [(label, ["-k", key], key, b"@(%d)") for label, key in KEYS.items()])


def modes(folder: Path, mib: int, runs: int) -> None:
    against_cp(Subject(folder, english_block(), mib, runs), [
        ("padded", ["--format", "{0}-{n:08}", "-k", "the"], "the", b"@-%08d"),
        ("shrinking", ["--format", "{n}", "-k", "government"], "government", b"%d"),
        ("`-i`", ["-i", "-k", "THE"], "the", b"@(%d)"),
        ("`-w`", ["-w", "-k", "the"], r"\bthe\b", b"@(%d)"),
        ("`--atomic`", ["--atomic", "-k", "the"], "the", b"@(%d)"),
        ("`--sync`", ["--sync", "-k", "the"], "the", b"@(%d)")])


def hostile(folder: Path, mib: int, runs: int) -> None:
    against_cp(Subject(folder, b"a" * MIB, mib, runs), [
        ("`aa` in all `a`", ["-k", "aa"], "aa", b"@(%d)"),
        ("1,000-byte near miss", ["-k", "a" * 999 + "b"], "b", b"")])
    against_cp(Subject(folder, b"ab" * (MIB // 2), mib, runs), [
        ("near miss in `abab...`", ["-k", "ab" * 250 + "bb" + "ab" * 249], "c", b"")])


def peers(folder: Path, mib: int, runs: int) -> None:
    subject = Subject(folder, english_block(), mib, runs)

    def other(command: Command, check: Callable[[], None] = lambda: None) -> str:
        if not shutil.which(command[0]):
            return "not installed"
        seconds = subject.seconds([*command, subject.file], 1)
        check()
        return f"{1000 * seconds:.0f}"

    def row(label: str, pattern: str, options: Sequence[str], shape: str) -> Sequence[object]:
        def check() -> None:
            subject.check(pattern, shape.encode())
        before, after = shape.replace("@", "").split("%d")
        kept = "@" in shape
        perl = f's/{pattern}/{"$&." if kept else ""}"{before}".++$n."{after}"/ge'
        awk = (f'{{ count = split($0, parts, /{pattern}/); printf "%s", parts[1]; '
               f'for (i = 2; i <= count; i++) printf "{shape.replace("@", pattern)}%s", ++n, '
               'parts[i]; print "" }')
        ours = subject.seconds([DRUNKENSUB, *options, subject.file, pattern])
        check()
        return (label, f"{1000 * ours:.0f}", other(["perl", "-0777", "-pi", "-e", perl], check),
                other(["gawk", "-i", "inplace", awk], check), other(["sd", pattern, "x"]))

    os.environ["LC_ALL"] = "C"
    cases: list[tuple[str, str, list[str], str]] = [
        ("rare", "zeppelin", [], "@(%d)"), ("`the`", "the", [], "@(%d)"),
        (r"`\[[0-9]+\]`", r"\[[0-9]+\]", ["--regex", "--format", "[{n}]"], "[%d]"),
        ("`th[a-z]+`", "th[a-z]+", ["--regex", "--format", "<{n}>"], "<%d>")]
    print_table([f"{mib} MiB, ms", "drunkensub", "perl", "gawk", "sd (no counter)"],
                (row(*case) for case in cases))


def small(folder: Path, _mib: int, _runs: int) -> None:
    subject = Subject(folder, english_block()[:1024], 1, 1)
    commands: list[Command] = [[DRUNKENSUB, subject.file, "the"],
                               ["cp", subject.file, subject.copy]]
    times: list[list[float]] = [[], []]
    for _ in range(300):
        for command, taken in zip(commands, times):
            subject.copy.unlink(missing_ok=True)
            subject.file.unlink(missing_ok=True)
            subject.file.write_bytes(subject.block)
            taken.append(run_once(command).seconds)
    run_once(commands[0])
    subject.check("the")
    ours, cp = statistics.median(times[0]), statistics.median(times[1])
    print_table(["1 KiB", "ms", "`cp`, ms", "ratio"],
                [("`the`", f"{1000 * ours:.2f}", f"{1000 * cp:.2f}", f"{ours / cp:.2f}")])


def main() -> None:
    tables = {table.__name__: table for table in (keys, peers, modes, hostile, small)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mib", type=int, default=256)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("tables", nargs="*", default=list(tables))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=BIN.parent) as folder:
        for name in arguments.tables:
            tables[name](Path(folder), arguments.mib, arguments.runs)


if __name__ == "__main__":
    main()
