"""The textbook recursion, as a baseline."""

import sys


def hanoi(disks: int, source: str, spare: str, target: str) -> None:
    if disks > 0:
        hanoi(disks - 1, source, target, spare)
        print(f"Move disk {disks} from {source} to {target}")
        hanoi(disks - 1, spare, source, target)


hanoi(int(sys.argv[1]), "A", "B", "C")
