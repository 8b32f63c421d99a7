/* Gives each distinct string a number, counting from 0. A zeroed Interner is empty. */
#ifndef PARLOR_BASE_INTERNER_H
#define PARLOR_BASE_INTERNER_H

#include "base/array.h"
#include "base/buffer.h"

#define INTERNER_NONE UINT32_MAX

typedef struct {
    Buffer text;          /* the strings, each followed by NUL */
    ARRAY(uint32_t) ends; /* where each one's NUL ends */
    struct InternerSlot *slots;
    size_t slot_count;
} Interner;

/* The string's number, which is the old count if it is new; INTERNER_NONE if memory runs out. */
uint32_t interner_add(Interner *interner, Span text);

/* INTERNER_NONE if it was never added. */
uint32_t interner_find(const Interner *interner, Span text);

static inline uint32_t interner_count(const Interner *interner)
{
    return (uint32_t)interner->ends.count;
}

/* NUL-terminated, and valid until the next addition. */
static inline Span interner_get(const Interner *interner, uint32_t id)
{
    size_t start = id ? interner->ends.items[id - 1] : 0;
    return (Span){interner->text.data + start, interner->ends.items[id] - 1 - start};
}

/* The first string from number `first` on that has `part` in it; INTERNER_NONE if none has. */
uint32_t interner_next_containing(const Interner *interner, Span part, uint32_t first);

void interner_free(Interner *interner);

#endif
