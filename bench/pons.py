"""Pascal Pons's Connect Four positions, for the benchmarks that solve them."""

from pathlib import Path


def pons(data: Path, name: str, count: int) -> list[tuple[str, int]]:
    """The first positions of a set, as columns played, and their scores."""
    lines = (data / "connect4" / f"Test_{name}").read_text().splitlines()[:count]
    return [(columns, int(score)) for columns, score in map(str.split, lines)]
