"""Measures Folio beside its peers. A ratio above 1 means that Folio is the faster. Run it with Benchmarks/run."""

from __future__ import annotations

import argparse
import tempfile
from pathlib import Path

from adding import indexing, quick
from bench import Bench
from converting import conversion
from generating import generation, memory, techniques, writing
from large import large
from refreshing import edition, refresh
from scanning import scans
from searching import search

PARTS = {
    part.__name__: part
    for part in (
        indexing,
        quick,
        scans,
        refresh,
        edition,
        search,
        large,
        conversion,
        generation,
        techniques,
        memory,
        writing,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="Benchmarks/run", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--evaluation", type=Path, required=True, help="the folder with peer.py and data/")
    parser.add_argument("--sample", type=float, default=1, help="use this share of the files and questions")
    for name in ("--programs", "--cache", "--llama-bench"):
        parser.add_argument(name, type=Path, required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if not set(options.parts) <= set(PARTS):
        parser.error(f"The parts are {', '.join(PARTS)}.")
    if not 0 < options.sample <= 1:
        parser.error("The sample is a share, above 0 and at most 1.")
    if not (options.evaluation / "peer.py").exists():
        parser.error(f"There is no peer.py in {options.evaluation}.")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(
            options.programs, options.cache, options.evaluation, options.llama_bench, Path(scratch), options.sample
        )
        # This downloads and prepares the encoders, which no figure should include.
        manual = Path(__file__).parents[2] / "Examples" / "kestrel-manual.pdf"
        bench.folio(bench.scratch / "warm", "ask", "--quote", "--file", manual, "What is the tyre pressure?")
        print("| Work | Folio | Peer | Ratio |\n|---|---|---|---|")
        for name in options.parts or PARTS:
            for row in PARTS[name](bench):
                print(row, flush=True)


if __name__ == "__main__":
    main()
