"""Compiles the app and its share extension as iOS and as macOS would, against our declarations of Apple's modules.

It goes as far as SIL, where data races are found. Then it makes sure that each fault in Planted.swift is refused.

Usage: typecheck.py BUILD-FOLDER [FLAG FOR swiftc…]
"""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from parse_apple_code import switched_on

INTERFACES: Path = Path("Tests/AppChecks/AppleInterfaces")
PLANTED: Path = Path("Tests/AppChecks/Planted.swift")
# Kept between runs, for the compiler's cache of modules.
WORK: Path = Path(".build/typecheck")
TARGETS: dict[str, list[str]] = {"FolioApp": ["App/Folio", "App/Shared"], "FolioShare": ["App/Share", "App/Shared"]}
HEADER: str = """// swift-interface-format-version: 1.0
// swift-module-flags: -swift-version 6 -enable-library-evolution -suppress-warnings -module-name {}
import Swift
import _Concurrency
"""


def copy(path: Path, system: str) -> str:
    """The file as that system sees it, less Objective-C, and with its own name in any error."""
    source = switched_on(path.read_text(), system).replace("@objc ", "").replace("#selector(", "Selector(")
    return f'#sourceLocation(file: "{path}", line: 1)\n{source}'


def declare_modules(folder: Path, system: str) -> None:
    """A file is a module, and so is a folder of them."""
    for entry in INTERFACES.iterdir():
        parts = sorted(entry.iterdir()) if entry.is_dir() else [entry]
        text = HEADER.format(entry.stem) + "".join(copy(part, system) for part in parts)
        module = folder / f"{entry.stem}.swiftinterface"
        if not module.exists() or module.read_text() != text:
            module.write_text(text)


def compile_files(paths: list[Path], folder: Path, system: str, *flags: str) -> subprocess.CompletedProcess[str]:
    copies = [folder / "-".join(path.parts) for path in paths]
    for path, place in zip(paths, copies, strict=True):
        place.write_text(copy(path, system))
    maps = [*Path("Sources/CLibraries").glob("*/module.modulemap"), *Path(sys.argv[1]).glob("C*/module.modulemap")]
    command = [
        *("swiftc", "-emit-sil", "-o", "/dev/null", "-wmo", "-parse-as-library", "-swift-version", "6"),
        *("-warnings-as-errors", "-diagnostic-style=llvm", "-I", str(folder), "-I", f"{sys.argv[1]}/Modules"),
        *("-Xfrontend", "-import-module", "-Xfrontend", "AppleFoundation", "-module-cache-path", str(WORK / "cache")),
        *(flag for one in maps for flag in ("-Xcc", f"-fmodule-map-file={one.resolve()}")),
        *sys.argv[2:],
        *flags,
        *map(str, copies),
    ]
    return subprocess.run(command, check=False, capture_output=True, text=True)


def check(system: str) -> list[str]:
    """What is wrong."""
    folder = WORK / system
    folder.mkdir(parents=True, exist_ok=True)
    declare_modules(folder, system)
    # A module that fails would otherwise be built again for each file that imports it.
    imports = WORK / f"{system}.swift"
    imports.write_text("".join(f"import {entry.stem}\n" for entry in INTERFACES.iterdir()))
    result = compile_files([imports], folder, system, "-module-name", "Imports")
    if result.returncode != 0:
        return [f"The declarations do not compile for {system}:\n{result.stderr}"]
    for name, sources in TARGETS.items():
        paths = sorted(path for source in sources for path in Path(source).rglob("*.swift"))
        result = compile_files(paths, folder, system, "-module-name", name)
        if result.returncode != 0:
            return [f"{name} does not compile for {system}:\n{result.stderr}"]
        print(f"{name} compiles for {system}: {len(paths)} files.")
    if system != "macOS":
        return []
    # A race is looked for only in code whose types are right.
    errors = "".join(compile_files([PLANTED], folder, system, f"-D{phase}").stderr for phase in ("TYPES", "RACES"))
    caught = {int(line) for line in re.findall(r"Planted\.swift:(\d+):\d+: error", errors)}
    planted = {number for number, line in enumerate(PLANTED.read_text().splitlines(), 1) if line.endswith("// fault")}
    print(f"{len(caught & planted)} of {len(planted)} planted faults are caught.")
    return [f"{PLANTED}:{line}: {'refused' if line in caught else 'not refused'}." for line in sorted(caught ^ planted)]


def main() -> int:
    with ThreadPoolExecutor() as pool:
        faults = [fault for found in pool.map(check, ["iOS", "macOS"]) for fault in found]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
