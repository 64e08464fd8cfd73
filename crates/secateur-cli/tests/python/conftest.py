import os

import pytest


@pytest.fixture(scope="session")
def secateur():
    """The binary under test. `cargo xtask test` builds it and sets the variable."""
    return os.environ["SECATEUR"]
