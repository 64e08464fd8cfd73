"""The yardstick: `json.load` and a plain recursive alpha-beta. Prints the value and CPU seconds.

Starting Python and freeing the tree are not timed, and the garbage collector is off.
"""

import gc
import json
import math
import sys
import time
from typing import Any


def alphabeta(node: Any, alpha: float, beta: float, is_max: bool) -> Any:
    if type(node) is not list:
        return node
    best = -math.inf if is_max else math.inf
    for child in node:
        value = alphabeta(child, alpha, beta, not is_max)
        if is_max:
            if value > best:
                best = value
                if value > alpha:
                    alpha = value
        elif value < best:
            best = value
            if value < beta:
                beta = value
        if alpha >= beta:
            break
    return best


if __name__ == "__main__":
    gc.disable()
    start = time.process_time()
    with open(sys.argv[1], encoding="ascii") as file:
        tree = json.load(file)
    print(alphabeta(tree, -math.inf, math.inf, True), time.process_time() - start)
