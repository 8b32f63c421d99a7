/* Reading and writing a file descriptor, whatever signals come and even if it is set not to block.
 * A call that gives false has set errno. */
#ifndef PARLOR_BASE_DESCRIPTOR_H
#define PARLOR_BASE_DESCRIPTOR_H

#include "base/span.h"

#include <sys/stat.h>

/* `*count` is 0 only at the end of input. */
bool descriptor_read(int descriptor, char *into, size_t room, size_t *count);

bool descriptor_write_all(int descriptor, Span bytes);

/* Whether the descriptor is open on that file, and it is a regular one. */
bool descriptor_is_on(int descriptor, const struct stat *file);

#endif
