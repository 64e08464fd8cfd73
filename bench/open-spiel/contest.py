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


def players(name: str) -> int:
    return int(pyspiel.load_game(name).num_players())


def play_round(name: str, path: Path, move_seconds: float, seed: int) -> Counter[str]:
    """Every seat of one opening, with the same dice. Times are in microseconds."""
    game, model, lots = pyspiel.load_game(name), secateur.Model.open(path), random.Random(seed)
    opening, tally, seats = game.new_initial_state(), Counter[str](), game.num_players()
    # Dice make openings of their own.
    for _ in range(OPENING_PLIES if game.get_type().chance_mode.name == "DETERMINISTIC" else 0):
        opening.apply_action(lots.choice(opening.legal_actions()))
    for ours in range(seats):
        state, engine = opening.clone(), secateur.Engine(model=model, time=move_seconds)
        bot, dice = _bot(game, move_seconds, seats * seed + ours), random.Random(seed)
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(dice.choices(*zip(*state.chance_outcomes(), strict=True))[0])
                continue
            if len(actions := state.legal_actions()) == 1:
                state.apply_action(actions[0])
                continue
            mover, started = "our" if state.current_player() == ours else "bot", time.perf_counter()
            if mover == "our":
                found = engine.search(secateur.from_open_spiel(state))
                action, tally["nodes"] = found.best_move, tally["nodes"] + found.nodes
            else:
                action = _choice(bot, state)
            tally[f"{mover} time"] += round(1e6 * (time.perf_counter() - started))
            tally[f"{mover} moves"] += 1
            state.apply_action(action)
        others = state.returns()
        lead = others.pop(ours) - max(others)
        tally["wins" if lead > 0 else "losses" if lead < 0 else "draws"] += 1
    return tally


def _choice(bot: Any, state: Any) -> int:
    """The bot's own `step` crashes if a busy machine has left it time for only one simulation."""
    while (root := bot.mcts_search(state)).explore_count < 2:
        pass
    return int(root.best_child().action)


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
