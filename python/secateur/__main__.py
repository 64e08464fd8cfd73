"""The command line: `python -m secateur`, and the `secateur` script."""

import sys
from contextlib import ExitStack, redirect_stdout

from . import _native
from ._courts import Abroad, on_processes
from ._games import Game
from ._loading import load, print_traceback


def main() -> int:
    # The commands write to the process's own output, so a game's prints stay out of their JSON.
    with redirect_stdout(sys.stderr), ExitStack() as stack:

        def hire(game: Game, threads: int) -> Abroad:
            return stack.enter_context(on_processes(game, threads))

        status, raised = _native.main(sys.argv[1:], load, hire)
    if raised is not None:
        print_traceback(raised)
    return status


if __name__ == "__main__":
    sys.exit(main())
