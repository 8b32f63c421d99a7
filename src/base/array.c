#include "base/array.h"

enum { FIRST_CAPACITY = 8 };

void *array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    size_t larger = size_max(size_max(wanted, FIRST_CAPACITY), *capacity + *capacity / 2);
    void *moved = reallocarray(items, larger, item_size);
    if (!moved)
        return items;
    *capacity = larger;
    return moved;
}
