"""A model that Folio converted, beside the published weights in Transformers."""

from __future__ import annotations

import json
import math
import statistics
from collections.abc import Iterator, Sequence

from bench import Bench, Row, run
from generating import MANUAL, MODEL, home_with

SYSTEM = "Be brief."
PROMPTS = (
    "Use 5W-30 oil, naïve 日本! In 2024 it cost $3,108.50  \n\n x² Which oil?",
    "What is the capital of France?",
    "Name three things to check before a bicycle ride.",
    f"Text:\n{MANUAL[2500:3000]}\n\nQuestion: What is this about?",
)
# This runs in the peers' environment. It multiplies in 32 bits, widening one matrix at a time: all would take 10 GB.
REFERENCE = """
import json, sys, torch
from transformers import AutoModelForCausalLM, AutoTokenizer
repository, system, *prompts = sys.argv[1:]
tokenizer = AutoTokenizer.from_pretrained(repository)
model = AutoModelForCausalLM.from_pretrained(repository, dtype=torch.bfloat16)
torch.nn.Linear.forward = lambda self, values: values @ self.weight.float().T
model.get_input_embeddings().register_forward_hook(lambda module, inputs, output: output.float())
for prompt in prompts:
    messages = [{"role": "system", "content": system}, {"role": "user", "content": prompt}]
    tokens = tokenizer.apply_chat_template(messages, add_generation_prompt=True, return_dict=False)
    with torch.no_grad():
        print(json.dumps({"tokens": tokens, "logits": model(torch.tensor([tokens])).logits[0, -1].tolist()}))
"""


def log_softmax(logits: Sequence[float]) -> list[float]:
    top = max(logits)
    total = top + math.log(sum(math.exp(logit - top) for logit in logits))
    return [logit - total for logit in logits]


def divergence(original: Sequence[float], converted: Sequence[float]) -> float:
    """Kullback and Leibler's, in nats."""
    return sum(math.exp(p) * (p - q) for p, q in zip(log_softmax(original), log_softmax(converted), strict=True))


def conversion(bench: Bench) -> Iterator[Row]:
    """Eight bits show that the conversion is right, and four what the rounding costs."""
    repository = home_with(bench, MODEL)[1]["source"]
    lines = run([bench.peers_python, "-c", REFERENCE, repository, SYSTEM, *PROMPTS]).output.splitlines()
    for source in (f"{repository}:Q8_0", MODEL):
        home, model = home_with(bench, source)
        pairs = [
            (json.loads(line), bench.stages(home, "logits", SYSTEM, prompt))
            for line, prompt in zip(lines, PROMPTS, strict=True)
        ]
        if any(original["tokens"] != own["tokens"] for original, own in pairs):
            raise SystemExit(f"{source} does not tokenise as Transformers does.")
        logits = [(original["logits"], own["logits"]) for original, own in pairs]
        same = sum(original.index(max(original)) == own.index(max(own)) for original, own in logits)
        yield Row(
            f"{MODEL} at {model['quantisation']}, against Transformers",
            f"The same tokens; the same first choice for {same} of {len(pairs)} prompts; "
            f"logits correlate at {min(statistics.correlation(*pair) for pair in logits):.4f} or more; "
            f"mean divergence {statistics.mean(divergence(*pair) for pair in logits):.4f}",
        )
