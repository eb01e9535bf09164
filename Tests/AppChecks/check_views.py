"""Fails when a view uses a member that AppModel does not have, or does not make public.

SwiftUI is not on Linux, so the views cannot be compiled. This lifts out of them every chain of members that starts
at a value or type of the engine, and has the compiler check those against the built module: names, argument labels,
access, `await`, and that a binding can be written. Arguments themselves are left out.

Usage: check_views.py BUILD-FOLDER [FLAG FOR swiftc…]
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

PRELUDE: str = """import AppModel
import Foundation
func value<T>() -> T { fatalError() }
func unwrap<T>(_ optional: T?) -> T { fatalError() }
func element<S: Sequence>(_ all: S) -> S.Element { fatalError() }
"""
# The app's own extensions of the engine's types, and what takes a closure: a chain ends before one.
OWN: frozenset[str] = frozenset({"asBytes", "bundled", "dropInbox", "formatted", "prefix", "self"})
ONLY_ON_IOS: frozenset[str] = frozenset({"finishBackgroundDownloads"})
OWN_ON: dict[str, str] = {"screen": "label", "Screen": "label"}
TYPED: re.Pattern[str] = re.compile(r"(?:let |var |for |\((?:for )?)(\w+): ((\w+)(?:\.[A-Z]\w*)*\??)(?=[ )\n])")
CHAIN_START: re.Pattern[str] = re.compile(
    r"(?<![\w.$])(await |if let (\w+) = |, let (\w+) = |(?:ForEach|List)\()?(\$?)(\w+)(?=\??\.\w)"
)


def code_only(source: str) -> str:
    """Blanks comments and the text of strings, and keeps interpolations and line numbers."""
    source = re.sub(r"(?m)^\s*?//.*$", "", source).replace("inWindow()?", "app.session?")
    interpolation = r"\\(\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))"
    return re.sub(r'"(?:[^"\\\n]|\\.)*"', lambda text: '""' + " ".join(re.findall(interpolation, text[0])), source)


def call_at(code: str, start: int) -> tuple[str, int]:
    """The call that opens at `start`, with its labels and placeholder values, and where it ends."""
    depth, arguments, end = 0, [""], start
    for end in range(start, len(code)):
        depth += (code[end] in "([{") - (code[end] in ")]}")
        if depth == 0:
            break
        if depth == 1 and code[end] == ",":
            arguments.append("")
        elif end > start:
            arguments[-1] += code[end]
    labels = [re.match(r"\s*(\w+: )?", argument) for argument in arguments if argument.strip()]
    return "(" + ", ".join((label[1] or "") + "value()" for label in labels if label) + ")", end + 1


def chain_at(code: str, start: int, root: str) -> tuple[str, int]:
    chain, end = root, start
    while (member := re.compile(r"\??\.(\w+)").match(code, end)) and member[1] not in OWN | ONLY_ON_IOS | {
        OWN_ON.get(root)
    }:
        chain, end = chain + member[0], member.end()
        if code.startswith("(", end):
            call, end = call_at(code, end)
            chain += call
    return chain, end


def statements(code: str, types: set[str]) -> Iterator[tuple[int, str]]:
    """For one declaration: its values of the engine's types, then each use. A `do {` brings a new name in."""
    typed = [found for found in TYPED.finditer(code) if found[3] in types]
    names = {"AppState"}
    for found in typed:
        names.add(found[1])
        yield found.start(), f"do {{ var {found[1]}: {found[2]} = value()"
    for found in CHAIN_START.finditer(code):
        lead, root = found[1] or "", found[5]
        if root not in names | types:
            continue
        chain, end = chain_at(code, found.end(), root)
        chain = chain.replace("AppState.shared", "(value() as AppState)")
        item = re.compile(r"(?:, id: \\\.self)?\) \{ \$?(\w+) in").match(code, end) if lead.endswith("(") else None
        if name := found[2] or found[3] or (item and item[1]):
            names.add(name)
            yield found.start(), f"do {{ let made = {'element' if item else 'unwrap'}({chain}); var {name} = made"
        elif found[4] or code.startswith(" = ", end):
            yield found.start(), f"{chain} = value()"
        elif not re.fullmatch(r"[A-Z]\w*(\.[A-Z]\w*)*", chain):
            yield found.start(), f"_ = {lead if lead == 'await ' else ''}{chain}"


def lifted(sources: dict[Path, str], types: set[str]) -> tuple[str, int]:
    lines, count = [PRELUDE], 0
    for path, source in sources.items():
        code = code_only(source)
        for declaration in re.finditer(r"(?ms)^( *)(?:\w+ )*(?:struct|class|enum|extension) .*?^\1\}", code):
            lines.append(f"@MainActor func check{len(lines)}() async {{")
            found = list(statements(declaration[0], types))
            for offset, statement in found:
                line = code.count("\n", 0, declaration.start() + offset) + 1
                lines += [f'#sourceLocation(file: "{path}", line: {line})', statement]
            lines.append("}" * (1 + sum(statement.startswith("do {") for _, statement in found)))
            count += len(found)
    return "\n".join(lines), count


def errors_in(program: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "Lifted.swift")
        file.write_text(program)
        maps = [f"-fmodule-map-file={path.resolve()}" for path in Path("Sources/CLibraries").glob("*/module.modulemap")]
        flags = ["-I", f"{sys.argv[1]}/Modules", *(flag for one in maps for flag in ("-Xcc", one)), *sys.argv[2:]]
        command = [
            "swiftc",
            "-typecheck",
            "-swift-version",
            "6",
            "-suppress-warnings",
            "-diagnostic-style=llvm",
            *flags,
            str(file),
        ]
        result = subprocess.run(command, check=False, capture_output=True, text=True)
    return [line for line in result.stderr.splitlines() if "error:" in line] or [result.stderr] * (
        result.returncode != 0
    )


def main() -> int:
    engine = "\n".join(path.read_text() for path in Path("Sources").rglob("*.swift"))
    types = set(re.findall(r"(?m)^public (?:final )?(?:struct|class|enum|actor) (\w+)", engine)) - {"Settings"}
    views = {path: path.read_text() for path in sorted(Path("App/Folio").rglob("*.swift"))}
    program, count = lifted(views, types)
    if errors := errors_in(program):
        print("\n".join(errors), file=sys.stderr)
        return 1
    # The check must be able to fail: on a missing member, an internal one, a wrong label and a missing await.
    faults = ["shelf.missing", "shelf.library", "shelf.cover(for: 1)", "shelf.refresh()"]
    planted = "".join(f"struct Faulty {{\n  let shelf: Shelf\n  {fault}\n}}\n" for fault in faults)
    caught = {error.split(":")[1] for error in errors_in(lifted({Path("Faulty.swift"): planted}, types)[0])}
    if len(caught) != len(faults):
        print(f"Only {len(caught)} of {len(faults)} planted faults were caught.", file=sys.stderr)
        return 1
    print(f"{count} uses of the engine in {len(views)} files of the app compile.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
