"""The first release, for the benchmarks that run beside it."""

import os
import subprocess
from functools import cache
from pathlib import Path

COMMIT = "598923c"


@cache
def checkout() -> Path:
    copy = Path(os.environ["SECATEUR"]).parents[1] / "bench" / COMMIT
    if not copy.exists():
        files = subprocess.check_output(["git", "archive", COMMIT], cwd=Path(__file__).parents[1])
        copy.mkdir(parents=True)
        subprocess.run(["tar", "-x"], input=files, cwd=copy, check=True)
    return copy


@cache
def binary() -> str:
    """It is built as `cargo install` builds it, unless SECATEUR_RELEASED names one."""
    if given := os.environ.get("SECATEUR_RELEASED"):
        return given
    build = ["cargo", "build", "--quiet", "--release", "--locked", "--target-dir", "target"]
    subprocess.run(build, cwd=checkout(), check=True)
    return str(checkout() / "target" / "release" / "secateur")
