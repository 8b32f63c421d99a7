#include "number/counter.h"

uint64_t counter_capacity(Counter counter)
{
    if (counter.step == 0)
        return UINT64_MAX;
    uint64_t room = counter.step > 0 ? (uint64_t)INT64_MAX - (uint64_t)counter.start
                                     : (uint64_t)counter.start - (uint64_t)INT64_MIN;
    uint64_t steps = room / counter_magnitude(counter.step);
    return steps == UINT64_MAX ? steps : steps + 1;
}

/* How many values from `value` on keep a magnitude from `least` to `most`. */
static uint64_t values_within(int64_t value, int64_t step, uint64_t least, uint64_t most)
{
    if (step == 0)
        return UINT64_MAX;
    uint64_t magnitude = counter_magnitude(value);
    uint64_t room = (value < 0) == (step < 0) ? most - magnitude : magnitude - least;
    return room / counter_magnitude(step) + 1;
}

uint64_t counter_same_width(Counter counter, uint64_t index)
{
    int64_t value = counter_value(counter, index);
    uint64_t power = 1;
    while (counter_magnitude(value) / power >= 10)
        power *= 10;
    return values_within(value, counter.step, power == 1 && value >= 0 ? 0 : power, 10 * power - 1);
}

uint64_t counter_same_hundred(Counter counter, uint64_t index)
{
    int64_t value = counter_value(counter, index);
    uint64_t hundred = counter_magnitude(value) / 100 * 100;
    return hundred ? values_within(value, counter.step, hundred, hundred + 99) : 1;
}
