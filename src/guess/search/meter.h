/* Counts the search's work, and says when to stop. Turns between kinds of search are measured in
 * work and not in time, so a search that ends before its deadline always finds the same key. */
#ifndef PARLOR_GUESS_SEARCH_METER_H
#define PARLOR_GUESS_SEARCH_METER_H

#include "base/error.h"

typedef struct {
    const parlor_observer *observer;
    char stage[96];
    double started;
    double seconds;    /* the time limit, for showing progress */
    double hurry_time; /* from then on, take the first fair question */
    double stop_time;
    uint64_t work; /* about one for each cell read */
    uint64_t most_work;
    uint64_t next_look;
    bool hurried;
    bool expired;
    bool cancelled;
} Meter;

/* Looks at the clock, and shows progress. */
void meter_look(Meter *meter);

static inline void meter_spend(Meter *meter, uint64_t work)
{
    meter->work += work;
    if (meter->work >= meter->next_look)
        meter_look(meter);
}

static inline bool meter_says_stop(const Meter *meter)
{
    return meter->expired || meter->work >= meter->most_work;
}

#endif
