/* The promises of the groups `near` and `two-rows`, which pass their name as the argument. */
#include <string.h>

#include "solutions/near.h"

int main(int count, char **arguments) {
    const char *group = count > 1 ? arguments[1] : "";
    read_board();
    if (strcmp(group, "near") == 0 && !search(0, gap, -1)) {
        printf("the goal cannot be reached in %d moves\n", NEAR);
        return 43;
    }
    if (strcmp(group, "two-rows") == 0 && placed() < 8) {
        printf("tile %d is not in its place\n", placed() + 1);
        return 43;
    }
    return 42;
}
