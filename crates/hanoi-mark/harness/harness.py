"""Starts a student's rewritten program, and gives it the name `hanoi__harness`."""

import builtins
import enum
import json
import os
import sys
import time
import types
from collections.abc import Iterable


class Harness:
    has_begun = False

    def size(self) -> int:
        return int(os.environ["HANOI_DISKS"])

    def once(self, value: object) -> object:
        """Ends the program before a second demonstration."""
        if self.has_begun:
            os._exit(0)
        self.has_begun = True
        return value

    def show(self, result: object) -> None:
        """Prints a separator, and then each returned move on a line."""
        if isinstance(result, (tuple, dict)):
            # The moves may come with their count.
            parts = result.values() if isinstance(result, dict) else result
            lists = [part for part in parts if not isinstance(part, int)]
            if len(lists) == 1 and isinstance(lists[0], list):
                result = lists[0]
        moves = [result] if isinstance(result, str) else result
        lines = [line(move) for move in moves] if isinstance(moves, Iterable) else []
        print("\x1e", *lines, sep="\n")


def line(move: object) -> str:
    data = move if isinstance(move, (list, tuple, dict)) else plain(move)
    return data if isinstance(data, str) else json.dumps(data, default=plain, ensure_ascii=False)


def plain(value: object) -> object:
    if isinstance(value, enum.Enum):
        return value.name
    has_words = type(value).__str__ is not object.__str__
    return vars(value) if hasattr(value, "__dict__") and not has_words else str(value)


def start(path: str) -> None:
    vars(builtins)["hanoi__harness"] = Harness()
    vars(time)["sleep"] = lambda _: None  # An animation would run out of time.
    program = sys.modules["__main__"] = types.ModuleType("__main__")
    program.__file__, sys.argv, sys.path[0] = path, [path], os.path.dirname(path)
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec")
    exec(code, vars(program))  # noqa: S102


start(sys.argv[1])
