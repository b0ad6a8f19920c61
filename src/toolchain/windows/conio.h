/* Stands in for the Windows console: keys are pressed at once, and nothing is drawn. */
#pragma once
#include <stdio.h>
static inline int getch(void) { return '\r'; }
static inline int getche(void) { return '\r'; }
static inline int kbhit(void) { return 1; }
static inline int _getch(void) { return '\r'; }
static inline int _getche(void) { return '\r'; }
static inline int _kbhit(void) { return 1; }
static inline void clrscr(void) {}
