/* Preloaded into a command, makes its allocation number $FAIL_ALLOCATION fail, and creates the file
 * $FAIL_MARKER to say that it got that far. */
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))

void *real_malloc(size_t size) __asm__("__libc_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *real_realloc(void *block, size_t size) __asm__("__libc_realloc");

static atomic_long countdown;

/* Runs after the other libraries have started, so only the command's own work is counted. */
__attribute__((constructor)) static void arm(void)
{
    const char *number = getenv("FAIL_ALLOCATION");
    countdown = number ? strtol(number, NULL, 10) : 0;
    unsetenv("LD_PRELOAD");
}

static bool fails(void)
{
    if (--countdown != 0)
        return false;
    const char *marker = getenv("FAIL_MARKER");
    if (marker)
        close(creat(marker, 0600));
    errno = ENOMEM;
    return true;
}

EXPORTED void *failing_malloc(size_t size) __asm__("malloc");
EXPORTED void *failing_calloc(size_t count, size_t size) __asm__("calloc");
EXPORTED void *failing_realloc(void *block, size_t size) __asm__("realloc");

void *failing_malloc(size_t size)
{
    return fails() ? NULL : real_malloc(size);
}

void *failing_calloc(size_t count, size_t size)
{
    return fails() ? NULL : real_calloc(count, size);
}

void *failing_realloc(void *block, size_t size)
{
    return fails() ? NULL : real_realloc(block, size);
}
