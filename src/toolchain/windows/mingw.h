/* Functions that C libraries on Windows have and this one lacks. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#define stricmp strcasecmp
#define strcmpi strcasecmp
#define _stricmp strcasecmp
#define strnicmp strncasecmp
#define _getchar_nolock getchar_unlocked
#define _putchar_nolock putchar_unlocked
#define gets mingw_gets

static inline char *gets(char *line) {
    char *end = line;
    int next;
    while ((next = getchar()) != EOF && next != '\n') *end++ = (char)next;
    *end = 0;
    return next == EOF && end == line ? NULL : line;
}

static inline char *strrev(char *text) {
    for (size_t left = 0, right = strlen(text); left + 1 < right; left++, right--) {
        char kept = text[left];
        text[left] = text[right - 1];
        text[right - 1] = kept;
    }
    return text;
}

static inline char *strupr(char *text) {
    for (char *at = text; *at; at++) *at = (char)toupper((unsigned char)*at);
    return text;
}

static inline char *strlwr(char *text) {
    for (char *at = text; *at; at++) *at = (char)tolower((unsigned char)*at);
    return text;
}

static inline char *itoa(int value, char *text, int base) {
    int negative = value < 0 && base == 10;
    unsigned rest = negative ? 0u - (unsigned)value : (unsigned)value;
    char *end = text;
    do *end++ = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % (unsigned)base];
    while (rest /= (unsigned)base);
    if (negative) *end++ = '-';
    *end = 0;
    return strrev(text);
}
