/* Included before a student's C or C++. It includes no header, which would come before their own
   `#define _GNU_SOURCE` and might clash with their names. So it declares what it needs under other names. */

#define HANOI__HARNESS_TEXT(prefix) #prefix
#define HANOI__HARNESS_AS(prefix, name) __asm__(HANOI__HARNESS_TEXT(prefix) name)
extern char *hanoi__harness_getenv(const char *) HANOI__HARNESS_AS(__USER_LABEL_PREFIX__, "getenv");
extern int hanoi__harness_atoi(const char *) HANOI__HARNESS_AS(__USER_LABEL_PREFIX__, "atoi");
extern void hanoi__harness_exit(int) HANOI__HARNESS_AS(__USER_LABEL_PREFIX__, "exit");

#define hanoi__harness_way() hanoi__harness_atoi(hanoi__harness_getenv("HANOI_WAY"))
#define hanoi__harness_size() hanoi__harness_atoi(hanoi__harness_getenv("HANOI_DISKS"))
void hanoi__harness_call(void);

/* Ends the program before a second demonstration. */
static void hanoi__harness_once(void) {
    static int has_begun;
    if (has_begun++ && hanoi__harness_way() == 1) hanoi__harness_exit(0);
}

/* Output goes out line by line, so that what a program printed before it crashed or hung is not lost. */
#ifdef __linux__
extern void *hanoi__harness_stdout __asm__("stdout");
extern int hanoi__harness_setvbuf(void *, char *, int, __SIZE_TYPE__) __asm__("setvbuf");
__attribute__((constructor)) static void hanoi__harness_begin(void) {
    hanoi__harness_setvbuf(hanoi__harness_stdout, 0, 1, 8192);
}
#else
#include <stdio.h>
__attribute__((constructor)) static void hanoi__harness_begin(void) { setvbuf(stdout, 0, _IOLBF, 8192); }
#endif
