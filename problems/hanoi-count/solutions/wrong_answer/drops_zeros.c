/* Keeps blocks of nine digits, and prints them without their leading zeros. */
#include <stdio.h>

int main(void) {
    int n, count = 1, block[400] = {0};
    scanf("%d", &n);
    while (n--) {
        int carry = 1;
        for (int i = 0; i < count; i++) {
            int doubled = 2 * block[i] + carry;
            block[i] = doubled % 1000000000;
            carry = doubled / 1000000000;
        }
        if (carry) block[count++] = carry;
    }
    while (count--) printf("%d", block[count]);
    printf("\n");
    return 0;
}
