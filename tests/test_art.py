"""The fonts and emoji that the wheel takes from other packages."""

import tomllib
from importlib.resources import files
from pathlib import Path

import pytest

from art.hook import PACKAGE, TakeTheArt, digest
from tests.support.servers import ROOT

SOURCES = tomllib.loads((ROOT / "art/sources.toml").read_text("utf-8"))


@pytest.mark.parametrize("folder", SOURCES)
def test_what_is_installed_is_what_is_listed_and_credited(folder):
    listed = {Path(name).name: value for name, value in SOURCES[folder]["sha256"].items()}
    assert {path.name: digest(path) for path in (files(PACKAGE) / folder).iterdir()} == listed
    assert f"| `{folder}` |" in (files(PACKAGE) / "CREDITS.md").read_text("utf-8")


@pytest.fixture
def source(tmp_path, monkeypatch):
    """An installed package with a font and a folder of emoji, and a list with their digests."""
    for name in ("some_art-1.dist-info/METADATA", "some/font.ttf", "some/svg/1.svg"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("Name: some-art")
    digests = (f'"{name}" = "{digest(tmp_path / name)}"' for name in ("some/font.ttf", "some/svg"))
    (tmp_path / "art").mkdir()
    (tmp_path / "art/sources.toml").write_text(
        "\n".join(("[ours]", 'package = "some-art"', "[ours.sha256]", *digests))
    )
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path / "some"


def taken_from(source):
    build = {"force_include": {}}
    TakeTheArt(str(source.parent), {}, None, None, "", "wheel").initialize("standard", build)
    return sorted(build["force_include"].values())


def test_only_the_listed_files_are_taken(source):
    (source / "__init__.py").write_text("raise SystemExit")
    names = ("CREDITS.md", "ours/font.ttf", "ours/svg")
    assert taken_from(source) == [f"{PACKAGE}/{name}" for name in names]


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda source: (source / "font.ttf").write_text("x"), id="another font"),
        pytest.param(lambda source: (source / "svg/1.svg").write_text("x"), id="another emoji"),
        pytest.param(lambda source: (source / "svg/2.svg").touch(), id="one more"),
        pytest.param(lambda source: (source / "svg/1.svg").unlink(), id="one fewer"),
        pytest.param(lambda source: (source / "svg/1.svg").rename(source / "svg/2.svg"), id="name"),
    ],
)
def test_a_file_that_differs_stops_the_build(source, change):
    change(source)
    with pytest.raises(ValueError, match=r"of some-art is not what art/sources\.toml expects"):
        taken_from(source)
