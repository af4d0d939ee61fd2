"""Every public name has a docstring with an example, and the examples are true."""

import ast
import doctest
import inspect
import re
from functools import cached_property
from importlib import import_module
from itertools import pairwise
from pathlib import Path

import pytest

import snakeduel
from snakeduel import Arena, Direction, GameMap, Outcome, Rules, Snake, testing
from snakeduel.testing import strategies

ROOT = Path(__file__).parents[1]
SOURCES_WITH_EXAMPLES = [
    path for path in sorted(ROOT.glob("snakeduel/**/*.py")) if " >>> " in path.read_text("utf-8")
]
# The docs show a member after one of these words, as in `arena.map.step`.
OWNERS = {
    "arena": Arena,
    "direction": Direction,
    "heading": Direction,
    "map": GameMap,
    "outcome": Outcome,
    "rules": Rules,
    "snake": Snake,
}
# These have no `__doc__` of their own. Their docstring is the string below the assignment.
VALUES = {"Cell": "arena/grid.py", "MODES": "arena/rules.py", "Step": "testing/engine.py"}


def docstring_of_value(name):
    module = ast.parse((ROOT / "snakeduel" / VALUES[name]).read_text("utf-8"))
    for statement, below in pairwise(module.body):
        if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == name:
            return below.value.value if isinstance(below, ast.Expr) else ""
    return ""


def public_docstrings():
    found = {}
    for module in snakeduel, testing, strategies:
        for name in module.__all__:
            is_a_value = name in VALUES
            found[name] = docstring_of_value(name) if is_a_value else getattr(module, name).__doc__
    for page in "docs/rules.md", "docs/testing.md", "examples/search_bot.py":
        text = (ROOT / page).read_text("utf-8")
        for owner, name in re.findall(rf"\b({'|'.join(OWNERS)})\.(?=(\w+))", text):
            member = inspect.getattr_static(OWNERS[owner], name, None)
            if inspect.isfunction(member) or isinstance(member, property | cached_property):
                found[f"{OWNERS[owner].__name__}.{name}"] = member.__doc__
    return {name: docstring or "" for name, docstring in found.items()}


PUBLIC = public_docstrings()


def assert_true(examples):
    report = []
    result = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(
        examples, out=report.append
    )
    assert not result.failed, "".join(report)


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_has_an_example_that_runs_as_it_is_written(name, tmp_path, monkeypatch):
    """An example starts with no names, so it must import all that a reader would have to."""
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(PUBLIC[name], {}, name, None, 0)
    assert examples.examples, f"{name} is public, so its docstring needs an example"
    assert_true(examples)


def test_the_methods_and_properties_in_the_docs_count_as_public():
    assert {"Arena.step", "Arena.food", "GameMap.step", "GameMap.doors"} <= PUBLIC.keys()


def test_every_name_that_the_docs_import_is_public():
    pages = ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*.py")
    text = "\n".join(page.read_text("utf-8") for page in pages)
    imports = re.findall(r"from snakeduel[\w.]* import (\w+(?:, \w+)*)", text)
    names = {name for line in imports for name in line.split(", ")}
    assert names - PUBLIC.keys() == {"strategies"}  # which is a module


def test_the_examples_in_all_other_docstrings_are_true():
    for path in SOURCES_WITH_EXAMPLES:
        module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
        for examples in doctest.DocTestFinder().find(module):
            if examples.docstring not in PUBLIC.values():
                assert_true(examples)
