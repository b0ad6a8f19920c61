/* A double has 53 bits, so from n = 54 the subtraction changes nothing. */
#include <math.h>
#include <stdio.h>

int main(void) {
    int n;
    scanf("%d", &n);
    printf("%.0f\n", pow(2, n) - 1);
    return 0;
}
