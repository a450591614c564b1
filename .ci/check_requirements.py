"""Fails unless the requirements files pin what pyproject.toml asks for, no more and no less."""

import sys
import tomllib
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name


def applying(lines, extras=()):
    """The requirements that hold on this machine."""
    return [
        requirement
        for requirement in map(Requirement, lines)
        if not requirement.marker
        or any(requirement.marker.evaluate({"extra": extra}) for extra in ("", *extras))
    ]


def faults(file, declared):
    pins = {
        canonicalize_name(pin.name): str(pin.specifier).removeprefix("==")
        for pin in applying(Path(file).read_text().splitlines())
    }
    waiting, seen = applying(declared), set()
    while waiting:
        wanted = waiting.pop()
        if wanted in seen:
            continue
        seen.add(wanted)
        pinned = pins.get(canonicalize_name(wanted.name))
        if pinned is None or pinned not in wanted.specifier:
            yield f"{file} does not satisfy {wanted}"
        elif pinned != metadata.version(wanted.name):
            yield f"{file} pins {wanted.name} at {pinned}, which is not what is installed"
        else:
            waiting += applying(metadata.requires(wanted.name) or (), wanted.extras)
    for name in pins.keys() - {canonicalize_name(each.name) for each in seen}:
        yield f"{file} pins {name}, which nothing needs"


project = tomllib.loads(Path("pyproject.toml").read_text())["project"]
runtime, dev = project["dependencies"], project["optional-dependencies"]["dev"]
if found := [*faults("requirements.txt", runtime), *faults("requirements-dev.txt", runtime + dev)]:
    sys.exit("\n".join([*found, "Run `make lock`."]))
print("The requirements files are in step with pyproject.toml.")
