"""A plain checker for one wording, as a baseline."""

import sys


def solves(disks: int, path: str) -> bool:
    pegs: dict[str, list[int]] = {"A": list(range(disks, 0, -1)), "B": [], "C": []}
    with open(path) as lines:
        for line in lines:
            _, _, disk, _, source, _, target = line.split()
            moved = pegs[source].pop()
            if moved != int(disk) or (pegs[target] and pegs[target][-1] < moved):
                return False
            pegs[target].append(moved)
    return len(pegs["C"]) == disks


sys.exit(0 if solves(int(sys.argv[1]), sys.argv[2]) else 1)
