/* The textbook recursion, as a baseline. */
#include <stdio.h>
#include <stdlib.h>

static void hanoi(int disks, char source, char spare, char target) {
    if (disks > 0) {
        hanoi(disks - 1, source, target, spare);
        printf("Move disk %d from %c to %c\n", disks, source, target);
        hanoi(disks - 1, spare, source, target);
    }
}

int main(int argc, char **argv) {
    hanoi(argc > 1 ? atoi(argv[1]) : 3, 'A', 'B', 'C');
    return 0;
}
