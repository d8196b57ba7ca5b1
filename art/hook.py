"""Puts the fonts and emoji of `sources.toml` into the wheel, as the package `zombie_bot_art`."""

import tomllib
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGE = "zombie_bot_art"


class TakeTheArt(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """An editable install gets a copy too. No code of the sources is imported."""
        here = Path(self.root, "art")
        included = build_data["force_include"]
        included[str(here / "CREDITS.md")] = f"{PACKAGE}/CREDITS.md"
        for folder, source in tomllib.loads((here / "sources.toml").read_text("utf-8")).items():
            installed = distribution(source["package"])
            for name, expected in source["sha256"].items():
                path = Path(str(installed.locate_file(name)))
                if (found := digest(path)) != expected:
                    raise ValueError(
                        f"{name} of {source['package']} is not what art/sources.toml expects: "
                        f"its digest is {found}. Do not use this copy of the package."
                    )
                included[str(path)] = f"{PACKAGE}/{folder}/{path.name}"


def digest(path: Path) -> str:
    """A folder's is that of what `LC_ALL=C sha256sum *` prints in it."""
    if not path.is_dir():
        return sha256(path.read_bytes()).hexdigest()
    listing = "".join(f"{digest(file)}  {file.name}\n" for file in sorted(path.iterdir()))
    return sha256(listing.encode()).hexdigest()
