/* Goes through the questions about one column that split the current set, and works out the
 * tallies of each one's two sides. A question splits a set if both sides are smaller than it. */
#ifndef PARLOR_GUESS_SEARCH_OFFERS_H
#define PARLOR_GUESS_SEARCH_OFFERS_H

#include "guess/search/meter.h"
#include "guess/search/splitter.h"

typedef struct {
    Splitter *splitter;
    Meter *meter;
    const Tally *set;
    void (*take)(void *context, Split split, const Tally *no, const Tally *yes);
    void *context;
    unsigned effort; /* the less there is, the sooner subsets are only sampled */
    bool splits;     /* the last column had a question that splits the set */
    bool sampled;    /* some questions, about any column so far, were not looked at */
} Offers;

void offers_make(Offers *offers, uint16_t index);

#endif
