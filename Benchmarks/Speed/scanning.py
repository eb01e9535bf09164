"""Adding a scanned book, beside Tesseract's own command on the same pictures and as many cores."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from bench import Bench, Row, in_turns, run


def scans(bench: Bench) -> Iterator[Row]:
    pages = sorted(bench.documents("scans").iterdir())
    book, pictures = bench.scratch / "scans.pdf", bench.scratch / "scan-pictures"
    pictures.mkdir()
    run(["pdfunite", *pages, book])
    run(["pdfimages", "-j", book, pictures / "page"])
    (bench.scratch / "pictures.txt").write_text("".join(f"{path}\n" for path in sorted(pictures.iterdir())))
    cores = str(len(os.sched_getaffinity(0)))
    # One thread in each of several processes is Tesseract at its fastest.
    each: list[str | Path] = ["xargs", "-a", bench.scratch / "pictures.txt", "-d", "\n", "-P", cores, "-I", "{}"]
    own, peer = in_turns(
        3,
        lambda number: bench.folio(bench.scratch / f"scans-{number}", "add", "--quick", book),
        lambda _: run([*each, "tesseract", "{}", "-", "--psm", "1", "--dpi", "200"], OMP_THREAD_LIMIT="1"),
    )
    yield Row(f"`add --quick` of {len(pages)} scanned pages", f"{own:.1f} s", f"`tesseract`: {peer:.1f}", peer / own)
