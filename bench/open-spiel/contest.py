"""A learned model against OpenSpiel's MCTSBot."""

import importlib
import math
import random
import time
from collections import Counter
from pathlib import Path
from typing import Any

import secateur

pyspiel = importlib.import_module("pyspiel")

OPENING_PLIES = 2
# Neither limit is reached in a move's time.
SIMULATIONS, MEMORY_MB = 10**9, 1_000


def learn(name: str, seconds: float, threads: int, path: Path) -> secateur.Model:
    game = secateur.from_open_spiel(pyspiel.load_game(name))
    return secateur.learn(game, time=seconds, threads=threads, out=path)


def play_pair(name: str, path: Path, move_seconds: float, seed: int) -> Counter[str]:
    """Both sides of one opening. Times are in microseconds."""
    game, model, lots = pyspiel.load_game(name), secateur.Model.open(path), random.Random(seed)
    opening, tally = game.new_initial_state(), Counter[str]()
    for _ in range(OPENING_PLIES):
        opening.apply_action(lots.choice(opening.legal_actions()))
    for ours in 0, 1:
        state, engine = opening.clone(), secateur.Engine(model=model, time=move_seconds)
        bot = _bot(game, move_seconds, 2 * seed + ours)
        while not state.is_terminal():
            mover, started = "our" if state.current_player() == ours else "bot", time.perf_counter()
            if mover == "our":
                found = engine.search(secateur.from_open_spiel(state))
                action, tally["nodes"] = found.best_move, tally["nodes"] + found.nodes
            else:
                action = bot.step(state)
            tally[f"{mover} time"] += round(1e6 * (time.perf_counter() - started))
            tally[f"{mover} moves"] += 1
            state.apply_action(action)
        lead = state.player_return(ours)
        tally["wins" if lead > 0 else "losses" if lead < 0 else "draws"] += 1
    return tally


def _bot(game: Any, seconds: float, seed: int) -> Any:
    evaluator = pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed)
    return pyspiel.MCTSBot(
        game,
        evaluator,
        uct_c=math.sqrt(2),
        max_simulations=SIMULATIONS,
        max_memory_mb=MEMORY_MB,
        solve=True,
        seed=seed,
        verbose=False,
        max_wall_clock_time=seconds,
    )
