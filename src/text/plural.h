/* The ending of a counted noun: "%zu row%s". */
#ifndef PARLOR_TEXT_PLURAL_H
#define PARLOR_TEXT_PLURAL_H

#include <stdint.h>

static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
