"""Fails when words that the app shows are not in its string catalogue. With --write it adds them.

Xcode gathers the views' words itself, but not AppModel's, which is a package. So those are marked as kept by hand,
and AppModel may hold no sentence outside `localized(…)`.

The app looks the engine's errors and refusals up by their text. --write lists those that hold no value, and drops
those that have gone. One that is not listed shows in English, so the engine can be changed without this.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

CATALOGUE: Path = Path("App/Folio/Resources/Localizable.xcstrings")
HOLE: str = r"\\\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
LITERAL: re.Pattern[str] = re.compile(
    rf'(localized\(\s*|help: |path: |forResource: |\.note\()?"((?:{HOLE}|[^"\\\n]|\\.)*)"'
)
PROSE: re.Pattern[str] = re.compile(r"^[A-Z][a-z]+(?:[ …:.?,’-]|$)|^[A“] ?|^%@ \(?[a-z]+")
ENGINE_SENTENCE: re.Pattern[str] = re.compile(
    r'(?:FolioError\(\s*\.\w+,|next:|refusal\(\s*to: [\w.]+,)\s*"([^"\\\n]+\.)"\s*[,)]'
)
FROM_ENGINE: dict[str, str] = {"comment": "From the engine.", "extractionState": "manual"}
# Text for the speed test, which no one reads.
UNSHOWN: frozenset[str] = frozenset({"DeviceSpeed.swift"})


def literals(*folders: str) -> Iterator[tuple[Path, str, str]]:
    """Each string's file, what leads up to it, and its key."""
    for path in sorted(path for folder in folders for path in Path(folder).rglob("*.swift")):
        code = re.sub(r"(?m)^\s*//.*$", "", path.read_text())
        for found in LITERAL.finditer("" if path.name in UNSHOWN else code):
            yield path, (found[1] or "").strip(), re.sub(HOLE, "%@", found[2])


def main() -> int:
    model = list(literals("Sources/Apps/AppModel"))
    faults = [f"{path}: “{key}” needs localized(…)." for path, lead, key in model if not lead and PROSE.match(key)]
    by_hand = {key for _, lead, key in model if lead == "localized("}
    # Only a compiler knows the key of a view's string with a value in it.
    views = {key for _, lead, key in literals("App/Folio", "App/Share") if not lead and PROSE.match(key)}
    catalogue = json.loads(CATALOGUE.read_text())
    strings = catalogue["strings"]
    missing = {key for key in views if "%@" not in key} - strings.keys()
    missing |= {key for key in by_hand if strings.get(key, {}).get("extractionState") != "manual"}
    faults += [
        f"{path}: a place's pageName is English. Use its caption."
        for folder in ("App", "Sources/Apps/AppModel")
        for path in Path(folder).rglob("*.swift")
        if re.search(r"place\.pageName", path.read_text())
    ]
    if "--write" in sys.argv:
        files = [path for top in ("Sources/Engine", "Sources/FolioKit") for path in Path(top).rglob("*.swift")]
        engine = {key for path in files for key in ENGINE_SENTENCE.findall(path.read_text())}
        # What Xcode or a translator has written of a view's words is theirs to drop.
        strings = {
            key: entry
            for key, entry in strings.items()
            if key in by_hand | views | engine or (entry and entry.get("extractionState") != "manual")
        }
        strings |= dict.fromkeys(engine - strings.keys(), FROM_ENGINE)
        for key in missing:
            strings.setdefault(key, {}).update({"extractionState": "manual"} if key in by_hand else {})
        catalogue["strings"] = dict(sorted(strings.items()))
        CATALOGUE.write_text(json.dumps(catalogue, ensure_ascii=False, indent=2) + "\n")
    else:
        faults += [f"“{key}” is not in the catalogue; --write adds it." for key in sorted(missing)]
    print("\n".join(faults) or f"The catalogue has AppModel's {len(by_hand)} strings, and the views'.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
