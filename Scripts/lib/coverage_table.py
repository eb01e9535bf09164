"""Sums llvm-cov's export by module. Usage: coverage_table.py EXPORT CHECKOUT"""

import json
import sys
from collections import Counter
from pathlib import Path

TARGET: float = 0.8
# The engine is FolioKit and all below it.
SHELLS: frozenset[str] = frozenset({"AppModel", "FolioCLI", "folio"})


def main() -> int:
    sources = Path(sys.argv[2], "Sources")
    run: Counter[str] = Counter()
    lines: Counter[str] = Counter()
    for file in json.loads(Path(sys.argv[1]).read_text())["data"][0]["files"]:
        if (path := Path(file["filename"])).is_relative_to(sources):
            top, inner = path.relative_to(sources).parts[:2]
            module = inner if top in {"Apps", "Engine"} else top
            for row in {module} if module in SHELLS else {module, "The engine"}:
                run[row] += file["summary"]["lines"]["covered"]
                lines[row] += file["summary"]["lines"]["count"]
    for row in sorted(+lines, key=lambda row: (row in SHELLS, row == "The engine", row)):
        print(f"{row:<14}{run[row]:>7,} of {lines[row]:>6,} lines  {run[row] / lines[row]:6.1%}")
    return 0 if run["The engine"] > TARGET * lines["The engine"] else 1


if __name__ == "__main__":
    sys.exit(main())
