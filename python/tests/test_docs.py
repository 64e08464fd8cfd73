import doctest
import re
from pathlib import Path

import pytest
import secateur

DOCS = Path(__file__).parents[2] / "docs"
PAGES = ["python.md", "python-games.md", "board.md", "cluster.md", "databases.md"]
BLOCK = re.compile(r"^```(python|pycon)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", PAGES)
def test_the_manuals_examples_run(page, tmp_path, monkeypatch):
    """`python` blocks are run, and `pycon` blocks must print what they show."""
    monkeypatch.chdir(tmp_path)
    text, names = (DOCS / page).read_text(encoding="utf-8"), {"__name__": "manual"}
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for block in BLOCK.finditer(text):
        if block[1] == "python":
            exec(block[2], names)
            continue
        line = text.count("\n", 0, block.start(2))
        test = doctest.DocTestParser().get_doctest(block[2], names, "manual", page, line)
        assert runner.run(test, clear_globs=False).failed == 0
        names = test.globs
    assert runner.tries > 3


def test_the_packages_example_runs():
    assert doctest.testmod(secateur).failed == 0


def test_every_public_name_is_documented_and_in_an_example():
    text = "".join((DOCS / page).read_text(encoding="utf-8") for page in PAGES)
    examples = "".join(block[2] for block in BLOCK.finditer(text))
    for name in secateur.__all__:
        item = getattr(secateur, name)
        # A dataclass without a docstring is given its signature for one.
        assert item.__doc__ and not item.__doc__.startswith(f"{name}("), name
        assert re.search(rf"\b{name}\b", examples), name
        for member, value in vars(item).items() if isinstance(item, type) else ():
            if not member.startswith("_") and hasattr(value, "__get__"):
                assert getattr(item, member).__doc__, (name, member)
                assert re.search(rf"\.{member}\b", examples), (name, member)
