"""Checks the #include lines against the layering of the modules."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A module may include those listed beside it, and whatever they may.
USES: dict[str, list[str]] = {
    "core": [],
    "model": ["core"],
    "deck": ["model"],
    "section": ["model"],
    "element": ["section"],
    "linalg": ["core"],
    "ode": ["core"],
    "solve": ["linalg"],
    "assembly": ["model", "element", "solve", "ode"],
    "results": ["model"],
    "analysis": ["assembly", "results"],
    "post": ["analysis"],
    "verification": ["post", "deck"],
    "cli": ["verification"],
}

INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def allowed(module: str) -> set[str]:
    return {module}.union(*(allowed(used) for used in USES[module]))


def include_fault(module: str, public: bool, header: str) -> str | None:
    """Says what is wrong with a file of `module` including `header`, if anything."""
    if ".." in header.split("/"):
        return "name the header from its module's folder, without '..'"
    target = header.removeprefix("nacre/").removeprefix("src/").split("/")[0]
    if target not in USES:
        return None
    if target not in allowed(module):
        return f"{module} may not use {target}"
    if public and not header.startswith("nacre/"):
        return "a public header may not include a private one"
    return None


def faults(root: Path) -> Iterator[str]:
    for folder in ("include/nacre", "src", "verification"):
        for path in sorted((root / folder).rglob("*.[ch]pp")):
            name = path.relative_to(root)
            module = folder if folder in USES else name.relative_to(folder).parts[0]
            if module not in USES:
                yield f"{name}: {module} is not a module of scripts/check_modules.py"
                continue
            for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
                match = INCLUDE.match(line)
                if match and (fault := include_fault(module, folder == "include/nacre", match[1])):
                    yield f"{name}:{number}: {match[1]}: {fault}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(__file__).resolve().parents[1])) or None)
