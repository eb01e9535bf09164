"""What the end-to-end tests share: the real `folio` command, on data of its own."""

import json
import os
import random
import re
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT: Path = Path(__file__).resolve().parents[2]
MANUAL: Path = ROOT / "Examples" / "kestrel-manual.pdf"
# FOLIO names another build to test, such as .build/debug/folio.
COMMAND: list[str] = shlex.split(os.environ.get("FOLIO", shlex.quote(str(ROOT / "folio"))))

Json = dict[str, Any]


@dataclass(frozen=True)
class Folio:
    home: Path
    passphrase: str = ""

    def start(self, *arguments: str | Path, typed: str = "") -> subprocess.Popen[str]:
        variables = {"FOLIO_HOME": str(self.home), "FOLIO_KEY_STORE": "file", "FOLIO_PASSPHRASE": self.passphrase}
        reading, writing = os.pipe()
        os.write(writing, typed.encode())
        os.close(writing)
        process = subprocess.Popen(
            [*COMMAND, *map(str, arguments), "--json", "--yes"],
            env={**os.environ, **variables},
            stdin=reading,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        os.close(reading)
        return process

    def run(self, *arguments: str | Path, status: int = 0) -> Json:
        process = self.start(*arguments)
        output, errors = process.communicate(timeout=900)
        assert process.returncode == status, f"{arguments} exited with {process.returncode}: {errors}{output}"
        reply: Json = json.loads(output)
        return reply

    def documents(self, *flags: str) -> dict[str, Json]:
        return {document["name"]: document for document in self.run("list", *flags)["documents"]}


def write_book(path: Path, pages: int) -> Path:
    """A text whose every page mentions a lantern."""
    chance = random.Random(path.name)
    words = ["river", "stone", "garden", "winter", "letter", "engine", "harbour", "window", "market", "forest"]
    texts = [
        f"The lantern of {path.stem} hangs on page {page}. "
        + " ".join(f"The {' '.join(chance.sample(words, 3))} number {chance.randrange(10**6)} waits." for _ in range(3))
        for page in range(1, pages + 1)
    ]
    path.write_text("\f".join(texts), encoding="utf-8")
    return path


def write_padded_manual(path: Path, megabytes: int) -> Path:
    """The example manual, made large by bytes that no page uses."""
    pdf = MANUAL.read_bytes()
    ending = re.findall(rb"startxref\s+\d+\s+%%EOF", pdf)[-1]
    path.write_bytes(pdf + random.Random(path.name).randbytes(megabytes << 20) + b"\n" + ending + b"\n")
    return path
