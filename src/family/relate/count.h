/* Whole numbers of any size, for counting paths. A zeroed Count is 0. */
#ifndef PARLOR_FAMILY_RELATE_COUNT_H
#define PARLOR_FAMILY_RELATE_COUNT_H

#include "base/buffer.h"

/* Digits are in base 10¹⁸, so that printing needs no division. */
typedef struct {
    uint64_t lowest;
    uint64_t *higher;
    size_t higher_count;
} Count;

/* False when memory runs out. */
bool count_add(Count *sum, const Count *other);

void count_add_digits(Buffer *out, const Count *count);
void count_free(Count *count);

#endif
