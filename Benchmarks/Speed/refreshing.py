"""A refresh with nothing to do beside find and stat, and a new edition beside adding the document."""

from __future__ import annotations

import os
import random
import time
from collections.abc import Iterator
from pathlib import Path

from bench import Bench, Row, in_turns, run

FILES = 10_000
# Folio estimates about 500 pages for so much prose.
BOOK_SIZE = 830_000


def refresh(bench: Bench) -> Iterator[Row]:
    folder, home = bench.scratch / "notes", bench.scratch / "notes-folio"
    for number in range(FILES):
        path = folder / f"topic {number % 100}" / f"Note {number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"# Note {number}\n\nThe lantern numbered {number} hangs on the quay.\n")
    assert len(bench.folio(home, "add", "--link", "--quick", folder).json["added"]) == FILES
    own, with_stat, alone = in_turns(
        15,
        lambda _: bench.folio(home, "refresh"),
        lambda _: run(["find", folder, "-type", "f", "-exec", "stat", "--format=%n %s %Y", "{}", "+"]),
        lambda _: run(["find", folder, "-type", "f", "-printf", "%p %s %T@\n"]),
    )
    work = f"`refresh` of {FILES:,} unchanged files"
    yield Row(work, f"{own * 1000:.0f} ms", f"`find -exec stat`: {with_stat * 1000:.0f}", with_stat / own)
    yield Row("The same", f"{own * 1000:.0f} ms", f"`find -printf`: {alone * 1000:.0f}", alone / own)


def edition(bench: Bench) -> Iterator[Row]:
    """The pages are estimated, so that an edit moves those after it."""
    book, home = bench.scratch / "book" / "book.txt", bench.scratch / "book-folio"
    book.parent.mkdir()
    source = max((bench.evaluation / "data").rglob("*.txt"), key=lambda path: path.stat().st_size)
    paragraphs = source.read_text(encoding="utf-8")[:BOOK_SIZE].split("\n\n")
    save(book, paragraphs)
    added = bench.folio(home, "add", "--link", book.parent)
    times = []
    for place in random.Random(0).sample(range(len(paragraphs)), 3):
        paragraphs.insert(place, f"The keeper trimmed lamp {place} and wrote the hour in his book. " * 6)
        save(book, paragraphs)
        refreshed = bench.folio(home, "refresh")
        assert len(refreshed.json["updated"]) == 1
        times.append(refreshed.seconds)
    pages = added.json["added"][0]["pages"]
    yield Row(
        f"A new paragraph in {pages} pages, the slowest of three",
        f"{max(times):.2f} s",
        f"Adding them: {added.seconds:.1f}",
        added.seconds / max(times),
    )


def save(path: Path, paragraphs: list[str]) -> None:
    """A file that has only just been written would be given half a second to settle."""
    path.write_text("\n\n".join(paragraphs), encoding="utf-8")
    os.utime(path, (time.time() - 1,) * 2)
