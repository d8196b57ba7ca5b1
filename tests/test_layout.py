"""What tests share is in tests/support, so that any test file can be moved or split."""

import ast

from tests.support.servers import ROOT


def imported_names(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                yield from f"{getattr(node, 'module', '')}.{alias.name}".split(".")


def test_nothing_imports_a_test_file():
    tests = {file.stem for file in ROOT.glob("tests/**/test_*.py")}
    assert [
        f"{file.relative_to(ROOT)} imports {name}"
        for file in (*ROOT.glob("tests/**/*.py"), *ROOT.glob("bench/*.py"))
        for name in tests.intersection(imported_names(file))
    ] == []
