/* The sequence start, start + step, ..., and for how long its values look alike. */
#ifndef PARLOR_NUMBER_COUNTER_H
#define PARLOR_NUMBER_COUNTER_H

#include <stdint.h>

typedef struct {
    int64_t start;
    int64_t step;
} Counter;

/* How many values there are before one overflows; at most UINT64_MAX. */
uint64_t counter_capacity(Counter counter);

static inline int64_t counter_value(Counter counter, uint64_t index)
{
    return (int64_t)((uint64_t)counter.start + index * (uint64_t)counter.step);
}

static inline uint64_t counter_magnitude(int64_t value)
{
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

/* How many values from `index` on have the same sign and number of digits. At least 1. */
uint64_t counter_same_width(Counter counter, uint64_t index);

/* How many of those also differ only in their last two digits. At least 1. */
uint64_t counter_same_hundred(Counter counter, uint64_t index);

#endif
