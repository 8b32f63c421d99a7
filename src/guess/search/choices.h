/* Lists the questions worth trying on a set, the most even first, and bounds the set's cost from
 * what they can do. The lists of all levels of the search share one stack. */
#ifndef PARLOR_GUESS_SEARCH_CHOICES_H
#define PARLOR_GUESS_SEARCH_CHOICES_H

#include "guess/search/bounds.h"
#include "guess/search/meter.h"
#include "guess/search/splitter.h"

enum { DEPTH_ANY = UINT16_MAX };

/* How far the search strays from the most even question: 0 is greedy. */
enum { EFFORT_EXACT = 100 };

typedef struct {
    SetKey key;
    Cost lower;
    uint32_t count;
} Side;

typedef struct {
    Side sides[2]; /* NO, YES */
    Cost cost;     /* of the question itself */
    Split split;
    uint32_t unevenness;
} Choice;

/* What to list. */
typedef struct {
    Tally set;
    unsigned level; /* how many questions lead to the set */
    unsigned depth; /* how many more may follow */
    unsigned effort;
    bool by_count;      /* evenness ignores weights */
    Cost goal;          /* leave out questions that cannot cost less */
    size_t first_trait; /* in `traits`, up to its end: those that may still split the set */
} Request;

typedef struct {
    bool splittable;
    Cost lower;    /* holds for the set */
    Cost left_out; /* no question that was left out costs less */
} Listing;

typedef struct {
    Splitter *splitter;
    Meter *meter;
    ARRAY(Choice) stack;
    ARRAY(uint16_t) traits;
    ARRAY(Keyed) ranks;
    ARRAY(Choice) spare;
    struct SeenSplit *seen;
    Cuts weight_cuts; /* these three are of the set being listed */
    Cuts count_cuts;
    Packing packing;
    uint64_t listings;
    bool failed; /* memory ran out */
} Choices;

/* False if memory runs out. choices_free() is safe either way. */
bool choices_init(Choices *choices, Splitter *splitter, Meter *meter);

/* Pushes the choices on `stack`, and on `traits` those that may split the set's subsets. */
Listing choices_list(Choices *choices, const Request *request);

Choice choices_describe(const Problem *problem, const Request *request, Split split,
                        const Tally *no, const Tally *yes);

static inline Side side_of(const Tally *set, unsigned depth)
{
    Cost lower = bounds_depth(set->core_count) > depth ? COST_INFINITE : bounds_quick(set);
    return (Side){set->key, lower, set->count};
}

static inline unsigned depth_below(unsigned depth)
{
    return depth == DEPTH_ANY ? depth : depth - 1;
}

void choices_free(Choices *choices);

#endif
