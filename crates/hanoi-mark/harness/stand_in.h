/* Takes the place of the headers of Windows and Turbo C that homework includes to pause or clear the screen. */
#ifndef HANOI__HARNESS_STAND_IN
#define HANOI__HARNESS_STAND_IN
#pragma message "this header is only a stand-in here"

#include <stdio.h>

#define getch getchar
#define getche getchar
#define _getch getchar
#define clrscr() ((void)0)
#define Sleep(time) ((void)0)
#endif
