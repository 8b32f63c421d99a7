#include "base/array.h"

#include <stdint.h>

enum { FIRST_CAPACITY = 8 };

void *array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    size_t larger = size_max(size_max(wanted, FIRST_CAPACITY), *capacity + *capacity / 2);
    void *moved = larger <= PTRDIFF_MAX / item_size ? realloc(items, larger * item_size) : NULL;
    if (!moved)
        return items;
    *capacity = larger;
    return moved;
}
