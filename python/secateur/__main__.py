"""The command line: `python -m secateur`, and the `secateur` script."""

import sys
from contextlib import redirect_stdout

from . import _native
from ._loading import load, print_traceback


def main() -> int:
    # The commands write to the process's own output, so a game's prints stay out of their JSON.
    with redirect_stdout(sys.stderr):
        status, raised = _native.main(sys.argv[1:], load)
    if raised is not None:
        print_traceback(raised)
    return status


if __name__ == "__main__":
    sys.exit(main())
