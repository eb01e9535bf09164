#!/usr/bin/env python3
"""While one process adds, another asks and pauses it; Ctrl-C, Ctrl-Z and a closed pipe harm nothing."""

import signal
import subprocess
import tempfile
import time
from pathlib import Path

from harness import Folio, write_book


def indexing(folio: Folio, *arguments: str | Path) -> subprocess.Popen[str]:
    """Starts the command and waits until it is giving the long book its vectors."""
    process = folio.start(*arguments)
    while True:
        book = folio.documents().get("long.txt", {})
        if book.get("state") == "indexing" and book["passages"]:
            return process
        assert process.poll() is None, process.communicate()
        time.sleep(0.05)


def suspend_while_writing(folio: Folio, process: subprocess.Popen[str]) -> None:
    """Leaves the process stopped, as by Ctrl-Z, in the middle of a transaction."""
    records = folio.home / "libraries"
    while True:
        assert process.poll() is None, "It ended before it was caught writing."
        if any(records.glob("*-writer")):
            process.send_signal(signal.SIGSTOP)
            time.sleep(0.1)
            if any(record.read_text() == str(process.pid) for record in records.glob("*-writer")):
                return
            process.send_signal(signal.SIGCONT)


def check_suspended_writer(folder: Path) -> None:
    folio = Folio(folder / "suspended")
    folio.run("add", "--quick", write_book(folder / "first.txt", 3))
    adding = folio.start("add", "--quick", write_book(folder / "second.txt", 5_000))
    try:
        suspend_while_writing(folio, adding)
        assert folio.run("ask", "--quote", "Where does the lantern of first hang?")["status"] == "answered"
        placing = folio.start("position", "first", "2")
        assert placing.stderr
        notice = placing.stderr.readline()
        assert f"process {adding.pid}" in notice and "suspended" in notice, notice
    finally:
        adding.send_signal(signal.SIGCONT)
    assert [adding.wait(), placing.wait()] == [0, 0]
    assert len(folio.run("history")["entries"]) == 1


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folio = Folio(folder / "home")
        folio.run("add", write_book(folder / "short.txt", 3))

        adding = indexing(folio, "add", write_book(folder / "long.txt", 20_000))
        assert {result["document"] for result in folio.run("search", "lantern")["results"]} == {"short.txt"}
        folio.run("pause")
        output, errors = adding.communicate(timeout=120)
        assert adding.returncode == 0 and '"state":"paused"' in output, errors

        resuming = indexing(folio, "resume")
        start = time.monotonic()
        resuming.send_signal(signal.SIGINT)
        resuming.communicate(timeout=120)
        print(f"Ctrl-C stopped indexing in {time.monotonic() - start:.2f} s.")
        assert resuming.returncode == -signal.SIGINT
        assert folio.documents()["long.txt"]["state"] == "queued"

        check_suspended_writer(folder)

        folio.run("resume", "--quick")
        showing = folio.start("show", "long.txt")
        assert showing.stdout and showing.stderr and showing.stdout.read(1)
        showing.stdout.close()
        assert showing.stderr.read() == "" and showing.wait() == 0


if __name__ == "__main__":
    main()
