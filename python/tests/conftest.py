import json
import os
import subprocess
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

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


@pytest.fixture(scope="session")
def threads():
    with ThreadPoolExecutor(3) as pool:
        yield pool


@pytest.fixture(scope="session")
def processes():
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        yield pool


@pytest.fixture(params=["threads", "processes"])
def executor(request):
    return request.getfixturevalue(request.param)
