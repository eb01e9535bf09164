"""Fails when what a client of FolioKit can see differs from FolioKit.txt, which is the promise.

Usage: public_api.py [--record] BUILD-FOLDER [FLAG FOR swiftc…]
"""

import difflib
import json
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

LISTING: Path = Path(__file__).with_name("FolioKit.txt")
# The compiler adds these to every type, or they follow from another conformance.
IMPLIED: frozenset[str] = frozenset({"Copyable", "Escapable", "SendableMetatype", "BitwiseCopyable"})


def symbol_graphs(build: str, flags: list[str]) -> list[dict[str, Any]]:
    exported = re.findall(r"@_exported import (\w+)", Path("Sources/FolioKit/Exports.swift").read_text())
    # SwiftPM writes the map of a target that has C sources.
    paths = [*Path("Sources/CLibraries").glob("*/module.modulemap"), *Path(build).glob("C*.build/module.modulemap")]
    maps = [f"-fmodule-map-file={path.resolve()}" for path in paths]
    target = json.loads(subprocess.check_output(["swift", "-print-target-info"]))["target"]["triple"]
    with tempfile.TemporaryDirectory() as folder:
        command = ["swift", "symbolgraph-extract", "-module-name", "FolioKit", "-target", target, "-output-dir", folder]
        command += ["-I", f"{build}/Modules", "-module-cache-path", f"{build}/ModuleCache", *flags]
        command += [flag for one in maps for flag in ("-Xcc", one)]
        command += ["-skip-synthesized-members", f"-experimental-allowed-reexported-modules={','.join(exported)}"]
        subprocess.run(command, check=True)
        return [json.loads(file.read_text()) for file in Path(folder).iterdir()]


def listing(graphs: list[dict[str, Any]]) -> list[str]:
    """A line for each declaration: its type, and the declaration with its conformances."""
    conformances: defaultdict[str, set[str]] = defaultdict(set)
    for link in (link for graph in graphs for link in graph["relationships"] if link["kind"] == "conformsTo"):
        conformances[link["source"]].add(link.get("targetFallback", link["target"]).split(".")[-1])
    lines = set()
    for symbol in (symbol for graph in graphs for symbol in graph["symbols"]):
        declaration = "".join(fragment["spelling"] for fragment in symbol["declarationFragments"])
        if protocols := sorted(conformances[symbol["identifier"]["precise"]] - IMPLIED):
            declaration += f": {', '.join(protocols)}"
        is_type = symbol["kind"]["identifier"] in {"swift.struct", "swift.class", "swift.enum", "swift.protocol"}
        owner = symbol["pathComponents"] if is_type else symbol["pathComponents"][:-1] or symbol["pathComponents"]
        lines.add((".".join(owner), not is_type, declaration))
    return [f"{owner} | {declaration}\n" for owner, _, declaration in sorted(lines)]


def main() -> int:
    build, *flags = (word for word in sys.argv[1:] if word != "--record")
    found = listing(symbol_graphs(build, flags))
    if "--record" in sys.argv:
        LISTING.write_text("".join(found))
    if changes := list(difflib.unified_diff(LISTING.read_text().splitlines(True), found, "promised", "built", n=0)):
        print("".join(changes), file=sys.stderr)
        print("FolioKit's API has changed. If that is meant, run `RECORD=1 .ci/run api`.", file=sys.stderr)
        return 1
    print(f"FolioKit has the {len(found)} public declarations that it promises.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
