#include "base/arena.h"

#include "base/array.h"

#include <stdalign.h>
#include <stdint.h>

enum { SMALLEST_BLOCK = 4096, LARGEST_BLOCK = 1 << 20 };

struct ArenaBlock {
    struct ArenaBlock *previous;
    alignas(max_align_t) char bytes[];
};

static char *take(Arena *arena, size_t size, size_t alignment)
{
    if (size > SIZE_MAX / 2)
        return NULL;
    size_t start = (arena->used + alignment - 1) & ~(alignment - 1);
    if (!arena->block || start + size > arena->capacity) {
        size_t usual = size_min(size_max(2 * arena->capacity, SMALLEST_BLOCK), LARGEST_BLOCK);
        size_t capacity = size_max(usual, size);
        struct ArenaBlock *block = malloc(sizeof *block + capacity);
        if (!block)
            return NULL;
        block->previous = arena->block;
        arena->block = block;
        arena->capacity = capacity;
        start = 0;
    }
    arena->used = start + size;
    return arena->block->bytes + start;
}

void *arena_alloc(Arena *arena, size_t count, size_t item_size)
{
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size))
        return NULL;
    char *bytes = take(arena, size, alignof(max_align_t));
    return bytes ? memset(bytes, 0, size) : NULL;
}

char *arena_copy(Arena *arena, Span text)
{
    char *copy = take(arena, text.size + 1, 1);
    if (!copy)
        return NULL;
    if (text.size)
        memcpy(copy, text.data, text.size);
    copy[text.size] = '\0';
    return copy;
}

void arena_free(Arena *arena)
{
    while (arena->block) {
        struct ArenaBlock *previous = arena->block->previous;
        free(arena->block);
        arena->block = previous;
    }
    *arena = (Arena){0};
}
