"""Generation beside llama-bench, and written answers in process and through Ollama."""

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

MODEL = "smollm2-360m"
REPLY_TOKENS = 64
# On a shared machine single runs differ by a fifth, which a median of three does not even out.
ROUNDS = 9
STORY = "Tell a long story about a lighthouse."


def figure(pattern: str, trace: str) -> list[int]:
    return [int(found) for found in re.findall(pattern, trace, re.MULTILINE)]


def generation(bench: Bench) -> Iterator[Row]:
    yield from generated(bench, MODEL, MODEL)
    recommended = bench.folio(bench.scratch / "chat", "model", "install").json["model"]["name"]
    if recommended != MODEL:
        yield from generated(bench, recommended, f"{recommended}, the recommended model")


def generated(bench: Bench, name: str, label: str) -> Iterator[Row]:
    home = bench.scratch / "chat"
    bench.folio(home, "model", "install", name)
    bench.folio(home, "model", "use", name)
    bench.folio(home, "profile", "edit", "--answer-length", str(REPLY_TOKENS))
    model = bench.folio(home, "model", "inspect", name).json["model"]
    weights = Path(model["folder"], model["files"][0]["path"])
    own, peer, loads = [], [], []
    for _ in range(ROUNDS):
        trace = bench.folio(home, "chat", STORY, "--verbose").errors
        own.append(1000 * figure(r"^reply: (\d+) tokens", trace)[0] / figure(r"^reply: .* (\d+) ms", trace)[0])
        loads += figure(r"^load .* (\d+) ms", trace)
        depth = figure(r"^prompt: (\d+) tokens", trace)[0]
        options = f"-p 0 -n {REPLY_TOKENS} -d {depth} -r 1 -t {min(os.cpu_count() or 1, 8)} -o json".split()
        peer.append(json.loads(run([bench.llama_bench, "-m", weights, *options]).output)[0]["avg_ts"])
    speed, peer_speed = statistics.median(own), statistics.median(peer)
    yield Row(f"Generation, {label}", f"{speed:.1f} tokens/s", f"`llama-bench`: {peer_speed:.1f}", speed / peer_speed)
    yield Row("Loading it", f"{statistics.median(loads) / 1000:.2f} s")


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


def generated_by_ollama(address: str) -> Row:
    """By Ollama's own clock, with the one model that it has."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def call(path: str, body: Json | None = None) -> Json:
        with opener.open(f"http://{address}/api/{path}", json.dumps(body).encode() if body else None) as response:
            reply: Json = json.load(response)
            return reply

    request = {"model": call("tags")["models"][0]["name"], "prompt": STORY, "stream": False}
    replies = [call("generate", {**request, "options": {"num_predict": REPLY_TOKENS}}) for _ in range(3)]
    speed = statistics.median(1e9 * reply["eval_count"] / reply["eval_duration"] for reply in replies)
    return Row("Generation in Ollama", f"{speed:.1f} tokens/s")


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
        yield generated_by_ollama(address)
