/* The little of windows.h that school programs use. */
#pragma once
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#define CP_UTF8 65001
#define Sleep(milliseconds) ((void)0)
#define Beep(frequency, milliseconds) ((void)0)
#define SetConsoleCP(page) ((void)0)
#define SetConsoleOutputCP(page) ((void)0)
