"""Indexing beside LlamaIndex and the bare encoder, and a quick add beside pdftotext."""

from __future__ import annotations

import random
import shutil
from collections.abc import Iterator

from bench import Bench, Row, in_turns, run


def indexing(bench: Bench) -> Iterator[Row]:
    """Start-up is taken out: on a small sample it would be much of the peer's time."""
    line = bench.scratch / "one-line"
    line.mkdir()
    (line / "tea.txt").write_text("Green tea is steeped for two minutes.")
    start_up = bench.folio(bench.scratch / "line-folio", "add", line).seconds
    peer_start_up = bench.llama_index(bench.scratch / "line-peer", "add", line).seconds
    for name in ("longdocs", "finance"):
        files = sorted(bench.documents(name).iterdir())
        folder = bench.scratch / f"{name}-files"
        folder.mkdir()
        for file in random.Random(0).sample(files, max(1, round(len(files) * bench.sample))):
            shutil.copy(file, folder)
        home = bench.scratch / f"{name}-folio"
        own = bench.folio(home, "add", folder)
        pages, passages = (sum(document[key] for document in own.json["added"]) for key in ("pages", "passages"))
        encoder = bench.stages(home, "encoder")["seconds"][0]
        seconds = own.seconds - start_up
        peer = bench.llama_index(bench.scratch / f"{name}-peer", "add", folder).seconds - peer_start_up
        yield Row(
            f"Indexing {pages} pages of `{name}`",
            f"{pages / seconds:.1f} pages/s",
            f"LlamaIndex: {pages / peer:.1f}",
            peer / seconds,
        )
        yield Row(
            "The same",
            f"{passages / seconds:.0f} passages/s",
            f"The encoder alone: {passages / encoder:.0f}",
            encoder / seconds,
        )


def quick(bench: Bench) -> Iterator[Row]:
    pdf = bench.evaluation / "data" / "formats" / "long-549-pages.pdf"
    own, peer = in_turns(
        5,
        lambda number: bench.folio(bench.scratch / f"quick-{number}", "add", "--quick", pdf),
        lambda _: run(["pdftotext", pdf, bench.scratch / "text"]),
    )
    yield Row("`add --quick` of a 549-page PDF", f"{own:.2f} s", f"`pdftotext`: {peer:.2f}", peer / own)
