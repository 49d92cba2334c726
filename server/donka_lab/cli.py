"""The lab's commands: `train`, `imitate`, `match`, `games` and `skill`."""

import argparse
import json
import sys
from dataclasses import asdict, fields
from functools import partial
from pathlib import Path

from donka_process.command import Parser, UsageError, number, run_command
from donka_protocol.bots import LADDER
from donka_protocol.rules import Rules
from donka_protocol.schema import Mismatch, reader
from donka_server.bots.hard.weights import WeightsError

from . import players, results, skill
from .arena import OURS, THEIRS, Arena
from .training.schedule import MOST_RIVALS, Settings

RESULTS_BETWEEN_REPORTS = 20
_COUNT, _SEED = number(int, 1, 2**32 - 1), number(int, 0, 2**32 - 1)
_MINUTES = number(float, 0.0001)


def main(words: list[str]) -> int:
    return run_command("donka_lab", partial(_run, words))


def _run(words: list[str]) -> None:
    options = _parser().parse_args(words)
    try:
        options.run(options)
    except (WeightsError, OSError) as error:
        raise UsageError(error) from None
    except ModuleNotFoundError as error:
        raise UsageError(f"this needs {error.name}: pip install '.[lab]'") from None


def _train(options: argparse.Namespace) -> None:
    if len(options.among) > MOST_RIVALS:
        raise UsageError(f"--among takes at most {MOST_RIVALS} networks")
    if options.critic and not options.start_from:
        raise UsageError("--critic needs --start-from")
    from .training.run import Run

    settings = Settings(**{field.name: getattr(options, field.name) for field in fields(Settings)})
    Run(options.folder, settings).train(options.batches)
    print(f"The weights are in {options.folder / 'weights.npz'}")


def _imitate(options: argparse.Namespace) -> None:
    if options.file.is_dir() or not options.file.parent.is_dir():
        raise UsageError(f"{options.file} is not a file in a folder that exists")
    from .training.imitation import imitate

    imitate(options.teacher, options.file, options.deals, options.seed)
    print(f"The weights are in {options.file}")


def _compete(options: argparse.Namespace) -> None:
    names, rules = [options.first, options.second], _rules(options.rule)
    sides = players.find(names[OURS]), players.find(names[THEIRS])
    arena = Arena(sides, rules, options.seed, options.referee)
    play, unit, sum_up = {
        "match": (arena.duplicate_deal, "duplicate deals", results.margin),
        "games": (arena.whole_game, "games", results.share_won),
    }[options.command]
    heading = {options.command: names, "rules": asdict(rules), "seed": options.seed}
    if options.referee:
        heading["referee"] = True
    played = []
    for result in results.gather(play, options.count, options.log, heading):
        played.append(result)
        if len(played) % RESULTS_BETWEEN_REPORTS == 0 and len(played) < options.count:
            print(f"{len(played)} of {options.count}: {sum_up(played)}", file=sys.stderr)
    print(f"{' against '.join(names)}, {len(played)} {unit}: {sum_up(played)}")
    if options.referee:
        print(f"  without luck: {results.margin_without_luck(played)}")
    for side, name in enumerate(names):
        print(f"  {name}: {results.side_summary(played, side)}")


def _calibrate(options: argparse.Namespace) -> None:
    play, among = partial(skill.reviewed_deal, options.seed, options.among), options.among
    count = options.count * len(among) * len(LADDER)
    heading = {"skill": among, "seed": options.seed}
    print(*skill.report([*results.gather(play, count, options.log, heading)], among), sep="\n")


def _rules(settings: list[str]) -> Rules:
    chosen = {}
    for setting in settings:
        key, _, value = setting.partition("=")
        if key not in asdict(Rules()):
            raise UsageError(f"there is no rule {key!r}: choose {', '.join(asdict(Rules()))}")
        try:
            chosen[key] = json.loads(value)
        except ValueError:
            chosen[key] = value
    try:
        rules: Rules = reader(Rules)(chosen)
    except Mismatch as error:
        raise UsageError(f"the rule {error}") from None
    return rules


def _parser() -> argparse.ArgumentParser:
    parser = Parser("python -m donka_lab", "Train and measure Donka's bots.")
    commands = parser.add_subparsers(dest="command", required=True)
    _add_training(commands.add_parser("train", help="train a network, or go on training one"))
    _add_imitation(commands.add_parser("imitate", help="teach a small network to imitate"))
    match = commands.add_parser("match", help="duplicate deals, two against two")
    _add_contest(match, "--deals")
    match.add_argument("--referee", action="store_true", help="also give the margin without luck")
    _add_contest(commands.add_parser("games", help="whole games, one against three"), "--games")
    calibrate = commands.add_parser("skill", help="what each level's choices cost, by the coach")
    calibrate.set_defaults(run=_calibrate)
    _add_sample(calibrate, "--deals", "for each level, among each level of rivals")
    calibrate.add_argument(
        "--among", nargs="+", type=int, choices=LADDER, default=[2, 5, 7], help="(%(default)s)"
    )
    return parser


def _add_training(command: argparse.ArgumentParser) -> None:
    command.set_defaults(run=_train, **asdict(Settings()))
    add = command.add_argument
    add("folder", type=Path, help="holds the checkpoint and the weights; a run there is resumed")
    add("--minutes", type=_MINUTES, help="of processor time for the whole run (%(default)s)")
    add("--batches", type=_COUNT, help="pause after this many batches")
    add("--seed", type=_SEED, help="for the first weights and the deals (%(default)s)")
    add("--width", type=number(int, 2, 2**16), help="of the hidden layers (%(default)s)")
    add("--deals", type=_COUNT, help="in a batch (%(default)s)")
    add("--optimizer", choices=["muon", "adam"], help="(%(default)s)")
    add("--plain", action="store_true", help="textbook PPO, without the refinements")
    either = command.add_mutually_exclusive_group().add_argument
    either("--against", metavar="WEIGHTS", help="play against this frozen network, not itself")
    either("--among", metavar="WEIGHTS", nargs="+", help="give some seats to these frozen networks")
    add("--start-from", metavar="PATH", help="begin with another run's folder, or with weights")
    add("--critic", metavar="FILE", help="the critic that was trained with those weights")
    add("--for-moon", action="store_true", help="reward nothing but shooting the moon")


def _add_imitation(command: argparse.ArgumentParser) -> None:
    command.set_defaults(run=_imitate)
    add = command.add_argument
    add("teacher", choices=["medium", "gambler", "styles"])
    add("file", type=Path, help="for the weights")
    add("--deals", type=_COUNT, help="to learn from (as many as for the shipped weights)")
    add("--seed", type=_SEED, default=1, help="for the weights and the deals (%(default)s)")


def _add_contest(command: argparse.ArgumentParser, count_flag: str) -> None:
    command.set_defaults(run=_compete, referee=False)
    add = command.add_argument
    add("first", help=players.NAMES)
    add("second", help="likewise")
    add("--rule", action="append", default=[], metavar="KEY=VALUE", help="such as passing=false")
    _add_sample(command, count_flag, "to play")


def _add_sample(command: argparse.ArgumentParser, count_flag: str, counts: str) -> None:
    add = command.add_argument
    add(count_flag, dest="count", type=_COUNT, default=200, help=f"{counts} (%(default)s)")
    add("--seed", type=_SEED, default=0, help="chooses the deals (%(default)s)")
    add("--log", type=Path, help="save results here as they come, and go on from those there")
