import json
import os
import subprocess

import pytest


@pytest.fixture(scope="session")
def command_line():
    """Runs the binary, which `cargo xtask test` builds, and gives what it prints."""

    def run(*arguments):
        command = [os.environ["SECATEUR"], *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=False).stdout

    return run


@pytest.fixture(scope="session")
def json_of(command_line):
    return lambda *arguments: json.loads(command_line(*arguments, "--json"))
