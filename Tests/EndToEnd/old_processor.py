#!/usr/bin/env python3
"""The release archive on an emulated processor without AVX. It needs qemu-user. Usage: old_processor.py ARCHIVE"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import Folio, Json

EMULATOR: tuple[str, ...] = ("qemu-x86_64", "-cpu", "Nehalem")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        subprocess.run(["tar", "--extract", "--file", sys.argv[1], "--directory", scratch], check=True)
        (program,) = scratch.glob("*/bin/folio")
        text, question = scratch / "tea.txt", "How long is green tea steeped?"
        text.write_text("Green tea is steeped for two minutes.")

        # Emulation is slow, so the models are fetched and converted without it.
        Folio(scratch / "warm").run("ask", "--quote", "--file", text, question)
        native = Folio(scratch / "home")
        native.run("model", "install", "smollm2-135m")
        native.run("profile", "edit", "--system-prompt", "Be brief.", "--temperature", "0", "--answer-length", "16")

        def folio(*arguments: str | Path) -> Json:
            environment = {**os.environ, "FOLIO_HOME": str(native.home), "FOLIO_KEY_STORE": "file"}
            command: list[str | Path] = [*EMULATOR, program, "--json", *arguments]
            reply: Json = json.loads(subprocess.check_output(command, env=environment))
            return reply

        assert any("no vector instructions" in check["detail"] for check in folio("doctor")["checks"])
        assert "two minutes" in folio("ask", "--quote", "--file", text, question)["answer"]
        assert "Paris" in folio("chat", "What is the capital of France?")["answer"]
        print("without AVX, the archive indexes, quotes and chats, and doctor says why it is slow")


if __name__ == "__main__":
    main()
