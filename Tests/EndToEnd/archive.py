#!/usr/bin/env python3
"""The release archive, on a system that has nothing but glibc. Usage: archive.py ARCHIVE"""

import json
import os
import select
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import MANUAL, Folio, Json

MODEL: str = "smollm2-360m"
PHOTO: Path = Path(__file__).parents[1] / "Fixtures/scans/photo.jpg"
GERMAN: str = (
    "Die Häuser an der Küste werden im *Frühjahr* gestrichen, und die Gärten müssen für den Sommer schön sein."
)
# Mounts what a process needs into the root given first, and runs the rest there.
ENTER: str = """set -e; root=$1; shift
mount --rbind /proc "$root/proc"; mount --rbind /dev "$root/dev"; mount --rbind "$FOLIO_MODELS" "$root/models"
exec env -i FOLIO_HOME=/data FOLIO_MODELS=/models FOLIO_KEY_STORE=file \
  "$(PATH=$PATH:/usr/sbin command -v chroot)" "$root" "$@"
"""
PDF_IN_JAPANESE: bytes = b"""%%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 400 200]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>> endobj
4 0 obj <</Length 0>> stream
BT /F 12 Tf 20 100 Td <%s> Tj ET
endstream endobj
5 0 obj <</Type/Font/Subtype/Type0/BaseFont/HeiseiMin-W3/Encoding/90ms-RKSJ-H/DescendantFonts[6 0 R]>> endobj
6 0 obj <</Type/Font/Subtype/CIDFontType0/BaseFont/HeiseiMin-W3
/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>>> endobj
trailer <</Root 1 0 R/Size 7>>
"""


def run(*command: str | Path) -> str:
    result = subprocess.run(command, check=False, stdout=subprocess.PIPE, text=True)
    assert result.returncode == 0, result
    return result.stdout


def make_bare_root(root: Path) -> None:
    """glibc, and nothing else: not even a shell."""
    for name in run("dpkg-query", "--listfiles", "libc6").splitlines():
        if os.path.isfile(name):
            copy = root / name.lstrip("/")
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(Path(name).read_bytes())
            copy.chmod(0o755)
    for name in ("proc", "dev", "models"):
        (root / name).mkdir()


def check_main_job(root: Path, program: Path) -> None:
    def folio(*arguments: str) -> Json:
        inside = ["unshare", "--map-root-user", "--mount", "sh", "-c", ENTER, "sh", str(root)]
        reply: Json = json.loads(run(*inside, f"/{program.relative_to(root)}", "--json", *arguments))
        return reply

    (root / "manual.pdf").write_bytes(MANUAL.read_bytes())
    folio("model", "use", MODEL)
    answer = folio("ask", "--file", "/manual.pdf", "What pressure should the rear tyre have?")
    assert "4.0 bar" in answer["answer"], answer
    assert answer["citations"][0]["label"] == "5", answer
    # A model's sentence may rightly be dropped, so the model and its check are each tried alone.
    assert "Paris" in folio("chat", "What is the capital of France?")["answer"]
    assert folio("check", "The hub has eight gears.")["verdict"] == "supported"

    sentence = "空気圧は毎月点検してください。"
    (root / "japanese.pdf").write_bytes(PDF_IN_JAPANESE % sentence.encode("shift_jis").hex().encode())
    folio("add", "--quick", "/japanese.pdf")
    assert folio("show", "japanese")["pages"][0]["text"] == sentence, "it takes poppler's character maps"

    (root / "photo.jpg").write_bytes(PHOTO.read_bytes())
    (root / "plan.md").write_bytes(GERMAN.encode("cp1252"))
    folio("add", "--quick", "/photo.jpg", "/plan.md")
    assert folio("show", "photo")["pages"][0]["text"] == "The key hangs behind the kitchen door.", "it takes Tesseract"
    assert folio("show", "plan")["pages"][0]["text"] == GERMAN.replace("*", ""), "it takes ICU and cmark"
    print("with only glibc, the archive writes an answer from a PDF, and reads Japanese, a photo and Markdown")


def check_licences(folder: Path) -> None:
    licences = folder / "share/doc/folio/licences"
    credited = {line.split(":")[0] for line in (licences / "CONTENTS").read_text().splitlines()}
    data = {"share/poppler", "share/tessdata/eng.traineddata", "share/tessdata/osd.traineddata"}
    assert credited == data | {file.name for file in (folder / "lib").iterdir()}
    for start in ("swift", "llama.cpp", "onnxruntime", "libsqlcipher", "libpoppler", "libtesseract", "common-licenses"):
        assert list(licences.glob(f"{start}*")), start


def completed(shell: list[str], setup: str, typed: list[str], environment: dict[str, str]) -> list[str]:
    """Types each line and Tab into a real shell, and gives the last word that then stands there."""
    keyboard, terminal = os.openpty()
    process = subprocess.Popen(
        ["setsid", "--ctty", *shell], env=environment, stdin=terminal, stdout=terminal, stderr=terminal
    )

    def press(keys: str) -> str:
        os.write(keyboard, keys.encode())
        screen = b""
        while b"PROMPT>" not in screen.partition(b"<END>")[2]:
            assert select.select([keyboard], [], [], 120)[0], f"{shell[0]} stopped at {screen!r}"
            screen += os.read(keyboard, 4096)
        return screen.decode().partition("<END>")[0].rpartition("<WORD>")[2]

    try:
        press(f"{setup}; ~/last\n")
        return [press(f"{line}\t\x01~/last \r") for line in typed]
    finally:
        process.kill()
        process.wait()


def check_completions(prefix: Path, scratch: Path) -> None:
    name = "it's $(a) book.pdf"
    (scratch / name).write_bytes(MANUAL.read_bytes())
    environment = {"PATH": f"{prefix}/bin:/usr/bin:/bin", "HOME": str(scratch), "TERM": "xterm", "LANG": "C.UTF-8"}
    environment |= {"FOLIO_KEY_STORE": "file", "XDG_DATA_DIRS": f"{prefix}/share"}
    subprocess.run([prefix / "bin/folio", "add", "--quick", scratch / name], env=environment, check=True)
    cases = {
        "folio summ": "summarize",
        "folio model inst": "install",
        "folio ask --tag a=b --qu": "--quote",
        "folio ask --in i": name,
        f"folio add {MANUAL.with_suffix('.p')}": str(MANUAL),
    }
    shells = [
        (["bash", "--norc"], f"PS1=PROM'PT>'; . '{prefix}/share/bash-completion/completions/folio'"),
        (["zsh", "-f"], f"PS1=PROM'PT>'; fpath+=('{prefix}/share/zsh/site-functions'); autoload compinit; compinit -u"),
        (["fish", "--private"], "function fish_prompt; echo -n PROM'PT>'; end; set fish_autosuggestion_enabled 0"),
    ]
    # Without this folder, fish starts a job that outlives it.
    (scratch / ".local/share/fish/generated_completions").mkdir(parents=True)
    # Prints the last word of a line, as the shell would pass it on.
    last = scratch / "last"
    last.write_text('#!/bin/sh\nfor word; do :; done\nprintf "<WORD>%s<END>" "$word"\n')
    last.chmod(0o755)
    for shell, setup in shells:
        words = completed(shell, setup, list(cases), environment)
        assert words == list(cases.values()), (shell, words)
    print("bash, zsh and fish complete commands, options, documents and files")


def check_install(folder: Path, scratch: Path) -> None:
    prefix = scratch / "a prefix"
    (prefix / "bin").mkdir(parents=True)
    (prefix / "bin/folio").write_text("someone else's")
    assert subprocess.run([folder / "install", prefix], check=False, capture_output=True).returncode == 1
    (prefix / "bin/folio").rename(prefix / "bin/other")
    for _ in ("install", "upgrade"):
        run(folder / "install", prefix)
    run("mandoc", "-T", "lint", "-W", "warning", prefix / "share/man/man1/folio.1")
    check_completions(prefix, scratch)
    run(prefix / "lib/folio/install", "--uninstall")
    assert [path.name for path in prefix.rglob("*") if not path.is_dir()] == ["other"]
    print("it installs, upgrades and uninstalls, and leaves other files alone")


def main() -> None:
    archive = Path(sys.argv[1])
    subprocess.run(["sha256sum", "--check", "--quiet", f"{archive.name}.sha256"], cwd=archive.parent, check=True)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        # The bare system has no network, so the models are fetched here.
        os.environ.setdefault("FOLIO_MODELS", str(scratch / "models"))
        warm = Folio(scratch / "warm")
        warm.run("model", "install", MODEL)
        warm.run("ask", "--quote", "--file", MANUAL, "What pressure should the rear tyre have?")
        warm.run("check", "The hub has eight gears.")

        root, place = scratch / "root", scratch / "root" / "any where"
        place.mkdir(parents=True)
        make_bare_root(root)
        run("tar", "--extract", "--file", archive, "--directory", place)
        (folder,) = place.iterdir()
        check_licences(folder)
        check_main_job(root, folder / "bin/folio")
        check_install(folder, scratch)


if __name__ == "__main__":
    main()
