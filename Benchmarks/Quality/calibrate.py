#!/usr/bin/env python3
"""Fits the logistic models of Calibration.swift on one half of each question set, and reports on the other.

It needs NumPy, and question sets laid out as SET/documents and SET/questions.jsonl.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import re
import shlex
import subprocess
import tempfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

Json = dict[str, Any]
ROOT = Path(__file__).resolve().parents[2]
OUTPUT = ROOT / "Sources/Engine/Answering/Deciding/Calibration.swift"
ANSWER_SETS = ("manuals", "longdocs", "tales", "wiki")
ASKED_OF_WHOLE_LIBRARY = ("wiki", "languages")
RIDGE = 2.0


@dataclass(frozen=True)
class Example:
    source: str
    is_fitted: bool
    features: dict[str, float]
    label: bool


@dataclass(frozen=True)
class Folio:
    command: str
    home: Path

    def run(self, library: str, *arguments: str) -> subprocess.CompletedProcess[str]:
        line = [*shlex.split(self.command), *arguments, "--json", "--yes"]
        environment = {**os.environ, "FOLIO_HOME": str(self.home / library), "FOLIO_KEY_STORE": "file"}
        return subprocess.run(line, env=environment, capture_output=True, text=True, check=True)

    def traced(self, library: str, verb: list[str], cases: list[Json], end: str) -> Iterator[tuple[Json, Json, str]]:
        """Each case with its reply, and its part of the trace."""
        with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
            for number, case in enumerate(cases):
                document = None if library.startswith(ASKED_OF_WHOLE_LIBRARY) else case["document"]
                print(json.dumps({"id": number, "question": case["question"], "document": document}), file=file)
            file.flush()
            done = self.run(library, *verb, "--batch", file.name, "--verbose")
        replies = map(json.loads, filter(None, done.stdout.split("\n")))
        return zip(cases, replies, re.split(rf"{end}: \d+ ms", done.stderr)[:-1], strict=True)


def features(trace: str, model: str) -> dict[str, float] | None:
    found = re.search(rf"features of {model}: (.*)", trace)
    return {name: float(value) for name, value in re.findall(r"(\w+)=(\S+)", found[1])} if found else None


def is_fitted(case: Json) -> bool:
    """Halves a set by its documents, or by its pages where it has few."""
    key = str(case["pages"][:1]) if case["id"].startswith(("manuals", "languages")) else case["document"]
    return zlib.crc32(key.encode()) % 2 == 0


def sample(folder: Path, limit: int, answerable: bool = True) -> list[Json]:
    lines = (folder / "questions.jsonl").read_text(encoding="utf-8").split("\n")
    cases = [case for case in map(json.loads, filter(None, lines)) if case["answerable"] == answerable]
    random.Random(0).shuffle(cases)
    return cases[:limit]


def questions(data: Path, name: str, limit: int) -> list[Json]:
    """The set's own, some from another set, and some with a year that the documents cannot have."""
    own = sample(data / name, limit)
    others = sample(data / ("manuals" if name in ASKED_OF_WHOLE_LIBRARY else "wiki"), limit // 5)
    changed = [{**case, "question": re.sub(r"\b(19|20)\d\d\b", "2071", case["question"])} for case in own]
    absent = [{**mine, "question": other["question"]} for mine, other in zip(own, others, strict=False)]
    absent += [case for case in changed if "2071" in case["question"]][: limit // 10]
    return own + sample(data / name, limit, answerable=False) + [{**case, "answerable": False} for case in absent]


def answer_examples(folio: Folio, library: str, cases: list[Json], model: str, *flags: str) -> Iterator[Example]:
    for case, reply, trace in folio.traced(library, ["ask", "--quote", *flags], cases, "answering"):
        first = (reply["citations"] or reply["nearest"])[:1]
        is_right = any(p["document"] == case["document"] and p["page"] in case["pages"] for p in first)
        if found := features(trace, model):
            yield Example(library, is_fitted(case), found, is_right and case["answerable"])


def paraphrases(folder: Path) -> list[Json]:
    """The project's own sentences. Each {right|wrong} gives one more, which its source does not support."""
    cases: list[Json] = []
    choice = re.compile(r"\{([^|]*)\|([^}]*)\}")
    for line in (ROOT / "Tests/Fixtures/support/tuning.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("= "):
            name = f"source-{len(cases):04}.txt"
            (folder / name).write_text(line[2:], encoding="utf-8")
        elif line and not line.startswith("#"):
            for wrong in [None, *choice.finditer(line)]:
                text = line if wrong is None else line[: wrong.start()] + wrong[2] + line[wrong.end() :]
                cases.append({"question": choice.sub(r"\1", text), "document": name, "supported": wrong is None})
    return cases


def support_examples(folio: Folio, library: str, cases: list[Json]) -> Iterator[Example]:
    for case, _, trace in folio.traced(library, ["check"], cases, "checking"):
        if found := features(trace, "support"):
            yield Example(library, library == "paraphrases" or is_fitted(case), found, case["supported"])


def fit(examples: list[Example], balanced: bool) -> dict[str, float]:
    """Ridge logistic regression by Newton's method. Each source counts the same, or if `balanced`, each label."""
    fitted = [example for example in examples if example.is_fitted]
    names = list(fitted[0].features)
    inputs = np.array([[1.0, *example.features.values()] for example in fitted])
    labels = np.array([example.label for example in fitted], dtype=float)
    groups = [str(example.label) if balanced else example.source for example in fitted]
    shares = np.array([len(groups) / len(set(groups)) / groups.count(group) for group in groups])
    penalty = np.diag([0.0, *(RIDGE * np.maximum(inputs[:, 1:].var(axis=0), 0.01))])
    weights = np.zeros(len(names) + 1)
    for _ in range(25):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        curvature = inputs.T @ (inputs * (shares * chances * (1 - chances))[:, None]) + penalty
        weights += np.linalg.solve(curvature, inputs.T @ (shares * (labels - chances)) - penalty @ weights)
    return dict(zip(["intercept", *names], (round(float(weight), 3) for weight in weights), strict=True))


def report(name: str, weights: dict[str, float], examples: list[Example]) -> None:
    print(f"{name}, on the half that was not fitted:")
    held = [example for example in examples if not example.is_fitted]
    odds = np.array([weights["intercept"] + sum(weights[k] * v for k, v in e.features.items()) for e in held])
    chances, labels = 1 / (1 + np.exp(-odds)), np.array([example.label for example in held])
    for low, high in ((0, 0.25), (0.25, 0.5), (0.5, 0.75), (0.75, 0.9), (0.9, 1)):
        within = labels[(chances > low) & (chances <= high)]
        print(f"  chance {low} to {high}: {within.sum()} right of {len(within)}")


def swift(models: dict[str, dict[str, float]]) -> str:
    lines = ["// Written by Benchmarks/Quality/calibrate.py.", "", "extension LogisticModel {"]
    for name, weights in models.items():
        lines += [f"  static let {name}: LogisticModel = LogisticModel("]
        lines += [f'    name: "{name}", intercept: {weights["intercept"]},', "    weights: ["]
        lines += [f'      "{key}": {value},' for key, value in weights.items() if key != "intercept"]
        lines += ["    ])"]
    return "\n".join([*lines, "}", ""])


def write_halves(data: Path, folder: Path) -> None:
    for source in data.glob("*/questions.jsonl"):
        for half, is_wanted in (("fitted", True), ("held-out", False)):
            target = folder / half / source.parent.name
            target.mkdir(parents=True)
            (target / "documents").symlink_to(source.parent / "documents")
            lines = filter(None, source.read_text(encoding="utf-8").split("\n"))
            kept = [line + "\n" for line in lines if is_fitted(json.loads(line)) == is_wanted]
            (target / source.name).write_text("".join(kept), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of question sets")
    parser.add_argument("home", type=Path, help="where the libraries are kept between runs")
    parser.add_argument("--folio", default=str(ROOT / "folio"), help="the command to calibrate")
    parser.add_argument("--limit", type=int, default=500, help="the most answerable questions of each set")
    parser.add_argument("--halves", type=Path, help="only write the two halves of each set, into this folder")
    arguments = parser.parse_args()
    folio, data, limit = Folio(arguments.folio, arguments.home.resolve()), arguments.data.resolve(), arguments.limit
    if arguments.halves:
        write_halves(data, arguments.halves)
        return

    examples: dict[str, list[Example]] = {"reranked": [], "unreranked": [], "support": []}
    for name in (*ANSWER_SETS, "languages", "claims"):
        folio.run(name, "add", str(data / name / "documents"))
    for name in ANSWER_SETS:
        examples["reranked"] += answer_examples(folio, name, questions(data, name, limit), "reranked")
    # These questions all have answers, but for those whose pages are left out.
    cases = sample(data / "languages", 2 * limit)
    examples["unreranked"] += answer_examples(folio, "languages", cases, "unreranked", "--pages", "@1-@80")
    examples["support"] += support_examples(folio, "claims", sample(data / "claims", 1000))
    with tempfile.TemporaryDirectory() as folder:
        cases = paraphrases(Path(folder))
        folio.run("paraphrases", "add", folder)
    examples["support"] += support_examples(folio, "paraphrases", cases)

    models = {name: fit(found, balanced=name == "support") for name, found in examples.items()}
    for name, weights in models.items():
        report(name, weights, examples[name])
    OUTPUT.write_text(swift(models), encoding="utf-8")


if __name__ == "__main__":
    main()
