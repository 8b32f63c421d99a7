/* Many small allocations that never move and are released together. A zeroed Arena is empty. */
#ifndef PARLOR_BASE_ARENA_H
#define PARLOR_BASE_ARENA_H

#include "base/span.h"

typedef struct {
    struct ArenaBlock *block;
    size_t used;
    size_t capacity;
} Arena;

/* Zeroed and aligned for any type; NULL if memory runs out. */
void *arena_alloc(Arena *arena, size_t count, size_t item_size);

/* A NUL-terminated copy; NULL if memory runs out. */
char *arena_copy(Arena *arena, Span text);

void arena_free(Arena *arena);

#endif
