/* Growable arrays of any type. A zeroed one is empty; free(array.items) releases it.
 * The macros name `array` more than once, and are false when memory runs out. */
#ifndef PARLOR_BASE_ARRAY_H
#define PARLOR_BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(fixed) (sizeof(fixed) / sizeof((fixed)[0]))

#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

/* Makes room for `wanted` items in all. */
#define ARRAY_RESERVE(array, wanted)                                                               \
    (((array)->items && (wanted) <= (array)->capacity) ||                                          \
     ((array)->items =                                                                             \
          array_grow((array)->items, &(array)->capacity, (wanted), sizeof *(array)->items),        \
      (array)->items && (wanted) <= (array)->capacity))

#define ARRAY_PUSH(array, ...)                                                                     \
    (ARRAY_RESERVE(array, (array)->count + 1) &&                                                   \
     ((array)->items[(array)->count] = (__VA_ARGS__), ++(array)->count))

#define ARRAY_LAST(array) ((array)->items[(array)->count - 1])

/* The larger block; or `items`, with `capacity` unchanged, if there is none. */
void *array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);

/* A zeroed block of fixed length. Unlike calloc, NULL always means failure. */
static inline void *array_new(size_t count, size_t item_size)
{
    return calloc(count ? count : 1, item_size);
}

static inline size_t size_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t size_max(size_t a, size_t b)
{
    return a > b ? a : b;
}

#endif
