import doctest
import re
from pathlib import Path

import pytest
import secateur

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["python.md", "cluster.md"])
def test_the_manuals_examples_run(page, tmp_path, monkeypatch):
    """`python` blocks are run, and `pycon` blocks must print what they show."""
    monkeypatch.chdir(tmp_path)
    text, names = (DOCS / page).read_text(encoding="utf-8"), {"__name__": "manual"}
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for block in re.finditer(r"^```(python|pycon)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        if block[1] == "python":
            exec(block[2], names)
            continue
        line = text.count("\n", 0, block.start(2))
        test = doctest.DocTestParser().get_doctest(block[2], names, "manual", page, line)
        assert runner.run(test, clear_globs=False).failed == 0
        names = test.globs
    assert runner.tries > 10


def test_the_packages_example_runs():
    assert doctest.testmod(secateur).failed == 0


def test_every_public_name_is_documented():
    manual = (DOCS / "python.md").read_text(encoding="utf-8")
    for name in secateur.__all__:
        assert getattr(secateur, name).__doc__, name
        assert re.search(rf"\b{name}\b", manual), name
