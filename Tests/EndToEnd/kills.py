#!/usr/bin/env python3
"""Kills add, resume, remove, duplicate and delete at random moments, and checks the libraries after each kill."""

import argparse
import json
import random
import signal
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

from harness import Folio, Json, write_book, write_padded_manual


class Trial:
    def __init__(self, folder: Path, seed: int) -> None:
        self.chance = random.Random(seed)
        self.files = [write_book(folder / f"book{pages}.txt", pages) for pages in (3, 40, 300)]
        self.files.append(write_padded_manual(folder / "manual.pdf", 20))
        self.folio = Folio(folder / "home")
        self.seconds: dict[str, float] = {}
        self.kills: Counter[str] = Counter()
        self.left_queued = 0
        # An undisturbed run gives what every later one must equal, and how long each command takes.
        self.folio.run("add", write_book(folder / "fetches-the-model.txt", 1))
        self.folio.run("library", "delete", "Default")
        self.timed("start", "--version")
        self.timed("add", "add", *self.files)
        self.seconds["resume"] = self.seconds["add"] / 2
        self.truth = {file.name: self.contents(file.name, "Default") for file in self.files}
        self.timed("duplicate", "library", "duplicate", "Default", "Copy")
        self.timed("delete", "library", "delete", "Copy")
        self.timed("remove", "remove", *self.truth)
        self.timed("quick", "add", "--quick", *self.files)

    def timed(self, verb: str, *arguments: str | Path) -> None:
        start = time.monotonic()
        self.folio.run(*arguments)
        self.seconds[verb] = time.monotonic() - start

    def contents(self, name: str, library: str) -> tuple[Json, Json]:
        show = ("show", name, "--library", library)
        return self.folio.run(*show), self.folio.run(*show, "--passages")

    def libraries(self) -> list[str]:
        libraries = self.folio.run("library", "list")["libraries"]
        assert not any(library["problem"] for library in libraries), libraries
        return [library["name"] for library in libraries]

    def prepare(self, verb: str) -> tuple[list[str | Path], set[str]]:
        """Gives the command some work, and returns its arguments and the documents that it may take away."""
        some = self.chance.sample(self.files, self.chance.randint(2, 4))
        names = {file.name for file in some}
        present = sorted(names & set(self.folio.documents()))
        if verb in ("add", "quick", "resume") and present:
            self.folio.run("remove", *present)
        if verb in ("remove", "resume", "duplicate", "delete"):
            self.folio.run("add", "--quick", *some)
        if verb == "delete" and "Copy" not in self.libraries():
            self.folio.run("library", "duplicate", "Default", "Copy")
        if verb == "duplicate" and "Copy" in self.libraries():
            self.folio.run("library", "delete", "Copy")
        commands: dict[str, list[str | Path]] = {
            "add": ["add", *some],
            "quick": ["add", "--quick", *some],
            "resume": ["resume"],
            "remove": ["remove", *sorted(names)],
            "duplicate": ["library", "duplicate", "Default", "Copy"],
            "delete": ["library", "delete", "Copy"],
        }
        return commands[verb], names if verb == "remove" else set()

    def kill(self, verb: str) -> None:
        """Tries until a kill lands before the command has ended."""
        longest = self.seconds[verb]
        while True:
            arguments, doomed = self.prepare(verb)
            before = self.folio.documents()
            process = self.folio.start(*arguments)
            # A kill during start-up would show nothing.
            moment = self.chance.uniform(min(self.seconds["start"], 0.7 * longest), longest)
            try:
                process.wait(moment)
            except subprocess.TimeoutExpired:
                process.kill()
            _, errors = process.communicate()
            if process.returncode == -signal.SIGKILL:
                break
            assert process.returncode == 0, errors
            longest = moment
        self.kills[verb] += 1
        after = self.folio.documents()
        self.left_queued += any(document["state"] == "queued" for document in after.values())
        assert set(before) - doomed <= set(after), f"{verb} lost a document"
        assert all(after[name]["askable"] for name in after if before.get(name, {}).get("askable"))
        assert all(document["state"] in ("ready", "queued") for document in after.values()), after
        if verb == "duplicate" and "Copy" in self.libraries():
            assert self.folio.documents("--library", "Copy") == after
        for library in self.libraries():
            self.check(library)
        self.folio.run("resume")
        resumed = self.folio.documents()
        assert set(resumed) == set(after) and all(d["state"] == "ready" and d["vectors"] for d in resumed.values())
        self.check("Default")

    def check(self, library: str) -> None:
        """The library is sound, and all that a question can reach is whole."""
        self.folio.run("doctor", "--library", library)
        whole = {name for name, d in self.folio.documents("--library", library).items() if d["askable"]}
        for name in whole:
            assert self.contents(name, library) == self.truth[name], f"{name} differs from the undisturbed run's"
        if whole:
            for name in self.truth:
                query = "Kestrel" if name == "manual.pdf" else Path(name).stem
                found = self.folio.run("search", "--exact", query, "--library", library)["results"]
                assert (name in {result["document"] for result in found}) == (name in whole), name

    def check_nothing_is_left(self) -> None:
        for library in self.libraries():
            self.folio.run("library", "delete", library)
        left = [path.name for path in self.folio.home.rglob("*") if path.is_file() and path.stat().st_size > 0]
        assert left == ["settings.json"], left
        assert json.loads((self.folio.home / "settings.json").read_text()) == {}


def kill_passphrase_changes(folder: Path, count: int) -> None:
    """Kills `key passphrase` as it starts to write. The next start, with no passphrase, seals every key."""
    for number in range(count):
        folio = Folio(folder / f"keys-{number}")
        for name in "abcdef":
            folio.run("library", "create", name)
        process = folio.start("key", "passphrase", typed="sesame\n")
        record = folio.home / "passphrase.json"
        while process.poll() is None and not record.exists():
            pass
        time.sleep(0.002 * number)
        process.kill()
        process.wait()
        folio.run("config", "list")
        assert all(key.read_text().startswith("folio-sealed:") for key in (folio.home / "keys").iterdir())
        libraries = Folio(folio.home, passphrase="sesame").run("library", "list")["libraries"]
        assert [library["problem"] for library in libraries] == [None] * 6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=12)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    verbs = ["add", "remove", "duplicate", "quick", "delete", "resume"]
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(Path(folder), options.seed)
        for number in range(options.kills):
            trial.kill(verbs[number % len(verbs)])
        trial.check_nothing_is_left()
        kill_passphrase_changes(Path(folder), 3)
    print(f"{trial.kills.total()} kills survived: {dict(trial.kills)}; {trial.left_queued} left a document half done.")


if __name__ == "__main__":
    main()
