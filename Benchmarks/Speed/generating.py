"""The language model beside llama-bench and Ollama, and written answers."""

from __future__ import annotations

import json
import os
import re
import socket
import statistics
import subprocess
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bench import Bench, Json, Row, run

MODEL = "granite-3.3-2b"
EXAMPLES = Path(__file__).parents[2] / "Examples"
MANUAL = (EXAMPLES / "kestrel-manual.md").read_text(encoding="utf-8")
PASSAGE = MANUAL[MANUAL.index("Inflate the front tyre") :][:900]
STORY = f"{PASSAGE[:450]}\n\nTell a long story about a lighthouse."
QUESTIONS = (
    "What pressure should the rear tyre have?",
    "What should the front tyre be inflated to?",
    "What does the text say about checking the tyres?",
    "Is the text about a bicycle, and how can you tell?",
    "Sum up the text in one sentence.",
)
# As in folio-bench.
REPLY_TOKENS = 32
# On a shared machine single runs differ by a fifth.
ROUNDS = 5


def figure(pattern: str, trace: str) -> list[int]:
    return [int(found) for found in re.findall(pattern, trace, re.MULTILINE)]


def home_with(bench: Bench, source: str) -> tuple[Path, Json]:
    """A home in which the model is active, and what `model inspect` says of it."""
    home = bench.scratch / "chat"
    name = bench.folio(home, "model", "install", source).json["model"]["id"]
    bench.folio(home, "model", "use", name)
    return home, bench.folio(home, "model", "inspect", name).json["model"]


def generation(bench: Bench) -> Iterator[Row]:
    """The three take turns, with one file and as many threads as Folio takes."""
    home, model = home_with(bench, MODEL)
    weights = Path(model["folder"], model["files"][0]["path"])
    checks = " ".join(check["detail"] for check in bench.folio(home, "doctor").json["checks"])
    threads = figure(r"(\d+) thread", checks)[0]
    own, by_bench, by_ollama, loads = [], [], [], []
    with ollama(bench) as address:
        bench.folio(bench.scratch / "ollama", "model", "to-ollama", MODEL, OLLAMA_HOST=address)
        for _ in range(max(3, round(ROUNDS * bench.sample))):
            figures = bench.stages(home, "speed", STORY)
            own.append((figures["reading"][0], figures["writing"][0]))
            loads += figures["load"]
            by_bench.append(llama_bench(bench, weights, int(figures["promptTokens"][0]), threads))
            by_ollama.append(ollama_speed(address, threads))
    for index, work in enumerate(("Reading the prompt", "Writing")):
        speed = statistics.median(pair[index] for pair in own)
        for name, runs in (("`llama-bench`", by_bench), ("Ollama", by_ollama)):
            peer = statistics.median(pair[index] for pair in runs)
            yield Row(f"{work}, on {threads} threads", f"{speed:.1f} tokens/s", f"{name}: {peer:.1f}", speed / peer)
    yield Row("Loading the model", f"{statistics.median(loads):.1f} s")


def llama_bench(bench: Bench, weights: Path, tokens: int, threads: int) -> tuple[float, float]:
    def speed(options: str) -> float:
        command = [bench.llama_bench, "-m", weights, *f"{options} -r 1 --no-warmup -t {threads} -o json".split()]
        return float(json.loads(run([str(part) for part in command]).output)[0]["avg_ts"])

    return speed(f"-p {tokens} -n 0"), speed(f"-p 0 -n {REPLY_TOKENS} -d {tokens}")


def techniques(bench: Bench) -> Iterator[Row]:
    """What the cache and the drafts gain, and what a grammar costs."""
    figures = bench.stages(home_with(bench, MODEL)[0], "techniques", PASSAGE, *QUESTIONS)
    first, later = figures["firstToken"][0], statistics.median(figures["firstToken"][1:])
    yield Row(
        "First token, for another question on one text", f"{later:.1f} s", f"The first: {first:.1f}", first / later
    )
    plain = statistics.harmonic_mean(figures["plain"])
    for work, name in (("with drafts", "drafted"), ("under a grammar", "grammar")):
        speed = statistics.harmonic_mean(figures[name])
        yield Row(f"Writing answers {work}", f"{speed:.1f} tokens/s", f"Without: {plain:.1f}", speed / plain)
    gains = [drafted / without for drafted, without in zip(figures["drafted"], figures["plain"], strict=True)]
    yield Row("The gain from drafts, by question", ", ".join(f"{gain:.2f}" for gain in gains))
    yield Row("Answers that drafts leave the same", f"{sum(figures['same']):.0f} of {len(QUESTIONS)}")


def memory(bench: Bench) -> Iterator[Row]:
    home, _ = home_with(bench, MODEL)
    bench.folio(home, "add", EXAMPLES / "kestrel-manual.pdf")
    filled = run([bench.programs / "folio-bench", "fill-context", QUESTIONS[0], MANUAL], FOLIO_HOME=home)
    work = f"Peak memory: an answer, then a prompt of {filled.json['promptTokens'][0]} tokens"
    yield Row(work, f"{filled.megabytes / 1000:.2f} GB")


@contextmanager
def ollama(bench: Bench) -> Iterator[str]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    variables = {"OLLAMA_HOST": f"127.0.0.1:{port}", "HOME": str(bench.scratch), "OLLAMA_NO_CLOUD": "1"}
    command: list[str | Path] = [bench.cache / "ollama" / "bin" / "ollama", "serve"]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, env={**os.environ, **variables}, stdout=quiet, stderr=quiet) as server:
        try:
            while server.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.2)
            yield variables["OLLAMA_HOST"]
        finally:
            server.terminate()


def ollama_speed(address: str, threads: int) -> tuple[float, float]:
    """Reading and writing by Ollama's own clock, with the one model that it has. Unloading it empties its cache."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def call(path: str, body: Json | None = None) -> Json:
        with opener.open(f"http://{address}/api/{path}", json.dumps(body).encode() if body else None) as response:
            reply: Json = json.load(response)
            return reply

    options = {"num_predict": REPLY_TOKENS, "num_thread": threads, "num_ctx": 4096, "temperature": 0}
    name = call("tags")["models"][0]["name"]
    reply = call("generate", {"model": name, "prompt": STORY, "stream": False, "keep_alive": 0, "options": options})
    return (
        1e9 * reply["prompt_eval_count"] / reply["prompt_eval_duration"],
        1e9 * reply["eval_count"] / reply["eval_duration"],
    )


def written(bench: Bench, home: Path, path: str, **variables: str) -> Row:
    """The first question loads the model, and is left out."""
    batch = bench.batch(bench.questions("wiki", max(12, round(41 * bench.sample))))
    trace = bench.folio(home, "ask", "--batch", batch, "--verbose", **variables).errors
    answers = [
        part for part in re.split(r"^(?=embedding the question)", trace, flags=re.MULTILINE) if "writing:" in part
    ]
    later = "".join(answers[1:])
    first, whole = (
        statistics.median(figure(rf"^{stage}: (\d+) ms", later)) / 1000
        for stage in ("first written words", "answering")
    )
    return Row(f"A written answer, {path}", f"The first sentence in {first:.1f} s, all in {whole:.1f} s")


def writing(bench: Bench) -> Iterator[Row]:
    home = bench.indexed("wiki")
    bench.folio(home, "model", "install", MODEL)
    bench.folio(home, "model", "use", MODEL)
    yield written(bench, home, "in process")
    with ollama(bench) as address:
        bench.folio(home, "model", "to-ollama", MODEL, OLLAMA_HOST=address)
        yield written(bench, home, "through Ollama", OLLAMA_HOST=address)
