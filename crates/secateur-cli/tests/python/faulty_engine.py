"""A UCI program that plays one move and then goes wrong in the way that its argument names."""

import sys
import time


def misbehave(fault: str) -> None:
    if fault == "crash":
        sys.exit(3)
    elif fault == "hang":
        time.sleep(600)
    elif fault == "flood":
        while True:
            print("x" * 1000, end="")
    else:
        print(f"bestmove {fault}", flush=True)


def main() -> None:
    replies = {
        "uci": "option name Depth Limit type spin default 1 min 1 max 9\n"
        "option name Style type combo default Calm var Calm var Very Wild\nuciok",
        "isready": "readyok",
    }
    plies = 0
    for line in sys.stdin:
        command, *words = line.split()
        if command == "position":
            plies = len(words[8:])
        elif command == "go" and plies < 2:
            print("bestmove", ["g1f3", "g8f6"][plies], flush=True)
        elif command == "go":
            misbehave(sys.argv[1])
        elif command == "quit":
            return
        elif command in replies:
            print(replies[command], flush=True)


main()
