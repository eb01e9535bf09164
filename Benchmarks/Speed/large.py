"""A library of 100,000 pages: searching it, adding to it, and its size."""

from __future__ import annotations

import re
import shutil
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

import corpus
from bench import Bench, Row, in_turns, percentile95, run

QUESTIONS = Path(__file__).with_name("questions.txt")
# Enough for 100,000 pages, and for the four documents that are added last.
TEXT_SIZE = 175_000_000
ADDED_LAST = 4


def build(bench: Bench) -> tuple[Path, list[Path]]:
    """The library, which is kept between runs and takes up where it stopped, and all the files."""
    folder, home = bench.kept / "corpus", bench.kept / "large"
    if not folder.exists():
        print("Building the large library. This takes half an hour to two hours, once.", file=sys.stderr)
        corpus.write(bench.scratch / "corpus", TEXT_SIZE)
        shutil.move(bench.scratch / "corpus", folder)
    files = sorted(folder.iterdir())
    bench.folio(home, "add", *files[:-ADDED_LAST])
    bench.folio(home, "resume")
    return home, files


def sqlite_vec_scan(bench: Bench, count: int, kind: str) -> float:
    """Seconds for the nearest 20 of `count` vectors in memory. It is a full scan, so their values do not matter."""
    finding: list[str | Path] = [bench.peers_python, "-c", "import sqlite_vec; print(sqlite_vec.loadable_path())"]
    vector = "vec_int8(randomblob(384))"
    if kind == "float":
        vector = f"vec_f32('{[round(0.001 * index - 0.2, 3) for index in range(384)]}')"
    script = bench.scratch / "scan.sql"
    script.write_text(
        f".load {run(finding).output.strip()}\n"
        f"CREATE VIRTUAL TABLE vectors USING vec0(v {kind}[384]);\n"
        f"INSERT INTO vectors (v) SELECT {vector} FROM generate_series(1, {count});\n"
        ".timer on\n" + f"SELECT rowid FROM vectors WHERE v MATCH {vector} AND k = 20;\n" * 9
    )
    output = run(["sqlite3", "-bail", ":memory:", f".read {script}"]).output
    return statistics.median(map(float, re.findall(r"Run Time: real ([\d.]+)", output)))


def large(bench: Bench) -> Iterator[Row]:
    home, files = build(bench)
    library = bench.folio(home, "library", "list").json["libraries"][0]
    stages = bench.stages(home, "first-ranking", QUESTIONS)
    yield Row(
        f"Search before reranking, in {library['pages']:,} pages",
        f"{1000 * statistics.median(stages['search']):.0f} ms, and {1000 * percentile95(stages['search']):.0f} at the"
        f" 95th percentile; recall {statistics.mean(stages['searchRecall']):.3f}",
    )
    scan = statistics.median(stages["scan"])
    peer, kind = min((sqlite_vec_scan(bench, library["passages"], kind), kind) for kind in ("int8", "float"))
    yield Row(
        f"Its scan of {library['passages']:,} vectors",
        f"{1000 * scan:.0f} ms; recall {statistics.mean(stages['scanRecall']):.3f}",
        f"sqlite-vec, {kind}: {1000 * peer:.0f}",
        peer / scan,
    )

    questions = QUESTIONS.read_text(encoding="utf-8").splitlines()
    asked = [bench.folio(home, "ask", "--quote", question) for question in questions[::7]]
    seconds, megabytes = statistics.median(run.seconds for run in asked), max(run.megabytes for run in asked)
    yield Row("`ask --quote` from a cold process, in them", f"{seconds:.2f} s, {megabytes:.0f} MB")

    alone = bench.scratch / "alone"
    bench.folio(alone, "add", files[0])
    within, by_itself = in_turns(
        7,
        lambda number: bench.folio(home, "ask", "--quote", "--in", files[0].name, questions[number]),
        lambda number: bench.folio(alone, "ask", "--quote", "--in", files[0].name, questions[number]),
    )
    yield Row("The same, within one document", f"{within:.2f} s", f"It alone: {by_itself:.2f}", by_itself / within)

    copy = bench.scratch / "copy"
    shutil.copytree(home, copy)
    last, first = (bench.folio(target, "add", *files[-ADDED_LAST:]) for target in (copy, bench.scratch / "empty"))
    yield Row(
        f"Adding {sum(document['pages'] for document in last.json['added']):,} more pages",
        f"{last.seconds:.0f} s",
        f"To an empty library: {first.seconds:.0f}",
        first.seconds / last.seconds,
    )

    text = sum(file.stat().st_size for file in files[:-ADDED_LAST])
    index = library["size"] - text
    yield Row("Disk, apart from the originals", f"{index / 1e6:.0f} MB, {index / text:.2f} times the text")
