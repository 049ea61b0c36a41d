"""Which of this Python's packages belong in a build."""

import tomllib
from importlib.metadata import Distribution, distribution, packages_distributions

from packaging.requirements import Requirement

from tools.build import CHECKOUT


def needed_packages() -> list[Distribution]:
    """The game's dependencies on this system, and theirs."""
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    waiting, found = [*project["dependencies"], "truststore"], {}
    while waiting:
        wanted = Requirement(waiting.pop())
        if wanted.marker is None or wanted.marker.evaluate({"extra": ""}):
            package = distribution(wanted.name)
            if package.name not in found:
                found[package.name] = package
                waiting += package.requires or []
    return sorted(found.values(), key=lambda package: package.name.lower())


def other_modules() -> list[str]:
    """The top-level modules of all else that is installed. An optional import would pull them in."""
    needed = {"take0", *(package.name for package in needed_packages())}
    return sorted(module for module, owners in packages_distributions().items() if needed.isdisjoint(owners))
