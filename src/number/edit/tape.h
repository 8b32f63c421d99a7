/* A list of mostly small numbers, seven bits to a byte, to be read back once. */
#ifndef PARLOR_NUMBER_TAPE_H
#define PARLOR_NUMBER_TAPE_H

#include <stdbool.h>
#include <stddef.h>

enum { TAPE_CAPACITY = 14 << 20, TAPE_MORE = 0x80 };

typedef struct {
    unsigned char *bytes; /* TAPE_CAPACITY of them, or NULL if nothing is to be recorded */
    size_t size;
    size_t complete; /* up to here is what may be read back */
    size_t read;
} Tape;

static inline bool tape_has_room(const Tape *tape)
{
    return tape->bytes && tape->size < TAPE_CAPACITY;
}

static inline void tape_put(Tape *tape, size_t number)
{
    for (; tape_has_room(tape); number /= TAPE_MORE) {
        bool is_last = number < TAPE_MORE;
        tape->bytes[tape->size++] = (unsigned char)(is_last ? number : number | TAPE_MORE);
        if (is_last)
            return;
    }
}

static inline size_t tape_get(Tape *tape)
{
    size_t number = 0;
    for (size_t weight = 1;; weight *= TAPE_MORE) {
        unsigned char byte = tape->bytes[tape->read++];
        number += byte % TAPE_MORE * weight;
        if (byte < TAPE_MORE)
            return number;
    }
}

#endif
