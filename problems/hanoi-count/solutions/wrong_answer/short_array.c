/* Keeps only 3000 digits, which is too few from n = 9966. */
#include <stdio.h>

#define DIGITS 3000

int main(void) {
    int n, count = 1, digit[DIGITS] = {0};
    scanf("%d", &n);
    while (n--) {
        int carry = 1;
        for (int i = 0; i < count; i++) {
            int doubled = 2 * digit[i] + carry;
            carry = doubled >= 10;
            digit[i] = doubled - 10 * carry;
        }
        if (carry && count < DIGITS) digit[count++] = carry;
    }
    while (count--) printf("%d", digit[count]);
    printf("\n");
    return 0;
}
