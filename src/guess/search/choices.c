#include "guess/search/choices.h"

#include "guess/search/offers.h"

#include <math.h>

enum {
    SEEN_SLOTS = 1024,
    MOST_CHOICES = 1 << 16, /* of one set */
    MOST_STACKED = 1 << 19, /* of all levels; past that, each level gets only a few */
    FEW_CHOICES = 64,
    HURRIED_TRAITS = 3,
};

/* Values of unevenness(). */
static const double nearly_even = 0.50002;
static const double fairly_even = 0.6;

/* Different questions often split a small set in the same way. A repeat that this cache misses
 * only costs time. */
struct SeenSplit {
    SetKey keys[2];
    uint64_t listing;
};

typedef struct {
    Choices *choices;
    const Problem *problem;
    const Request *request;
    Listing listing;
    size_t first; /* of this set's choices on the stack */
    size_t most;  /* to keep */
    double per_weight;
    double per_class;
    double evenest;
    Cost lightest;
    Cost heaviest;
    Tally waiting[2]; /* the sides of the first question that can wait */
    Split waiting_split;
    uint32_t too_uneven; /* from this on, a choice is not among those kept */
    bool urgent;         /* some question cannot wait */
    bool complete;       /* every question was looked at */
    bool packs;          /* the packing bound applies */
} Lister;

bool choices_init(Choices *choices, Splitter *splitter, Meter *meter)
{
    *choices = (Choices){splitter, meter, .seen = array_new(SEEN_SLOTS, sizeof *choices->seen)};
    for (size_t i = 0; i < splitter->problem->traits.count; i++) {
        if (!ARRAY_PUSH(&choices->traits, (uint16_t)i))
            return false;
    }
    return choices->seen;
}

/* A class that follows both answers ends at one more leaf, whose whole path counts. */
Choice choices_describe(const Problem *problem, const Request *request, Split split,
                        const Tally *no, const Tally *yes)
{
    unsigned depth = depth_below(request->depth);
    Choice choice = {{side_of(no, depth), side_of(yes, depth)}, request->set.weight, split};
    if (problem->uncertain) {
        unsigned level = request->level + 1;
        choice.cost += level * (no->weight + yes->weight - request->set.weight);
        choice.sides[NO].key = set_key_at_level(no->key, level);
        choice.sides[YES].key = set_key_at_level(yes->key, level);
    }
    return choice;
}

static Cost least_cost(const Choice *choice)
{
    return choice->cost + choice->sides[NO].lower + choice->sides[YES].lower;
}

static void keep_evenest(Lister *lister)
{
    Choices *choices = lister->choices;
    size_t count = choices->stack.count - lister->first;
    if (count < 2)
        return;
    if (!ARRAY_RESERVE(&choices->ranks, 2 * count) || !ARRAY_RESERVE(&choices->spare, count)) {
        choices->failed = true;
        choices->stack.count = lister->first;
        return;
    }
    Choice *listed = choices->stack.items + lister->first;
    Keyed *ranks = choices->ranks.items;
    for (uint32_t i = 0; i < count; i++)
        ranks[i] = (Keyed){listed[i].unevenness, i};
    sort_keyed(ranks, count, ranks + count);
    memcpy(choices->spare.items, listed, count * sizeof *listed);
    for (size_t i = 0; i < count; i++) {
        const Choice *choice = &choices->spare.items[ranks[i].item];
        if (i < lister->most)
            listed[i] = *choice;
        else
            lister->listing.left_out = cost_min(lister->listing.left_out, least_cost(choice));
    }
    if (count > lister->most) {
        choices->stack.count = lister->first + lister->most;
        lister->too_uneven = listed[lister->most - 1].unevenness;
    }
}

static bool is_repeat(Choices *choices, SetKey one, SetKey other)
{
    bool swap = one.low != other.low ? one.low > other.low : one.high > other.high;
    SetKey lesser = swap ? other : one;
    SetKey greater = swap ? one : other;
    struct SeenSplit *slot = &choices->seen[set_key_hash(lesser) % SEEN_SLOTS];
    if (slot->listing == choices->listings && set_key_equal(slot->keys[0], lesser) &&
        set_key_equal(slot->keys[1], greater))
        return true;
    *slot = (struct SeenSplit){{lesser, greater}, choices->listings};
    return false;
}

/* The chance that two picks stay together: a half at best, and over one if rows go both ways. */
static double unevenness(const Lister *lister, const Tally *no, const Tally *yes)
{
    double a = (double)no->weight * lister->per_weight + no->count * lister->per_class;
    double b = (double)yes->weight * lister->per_weight + yes->count * lister->per_class;
    return a * a + b * b;
}

static void keep(Lister *lister, Split split, const Tally *no, const Tally *yes)
{
    const Request *request = lister->request;
    Choices *choices = lister->choices;
    Choice choice = choices_describe(lister->problem, request, split, no, yes);
    Cost least = least_cost(&choice);
    if (least < request->goal) {
        double uneven = unevenness(lister, no, yes);
        lister->evenest = uneven < lister->evenest ? uneven : lister->evenest;
        choice.unevenness = (uint32_t)(uneven * 0x1p22);
    }
    if (least >= request->goal || choice.unevenness >= lister->too_uneven)
        lister->listing.left_out = cost_min(lister->listing.left_out, least);
    else if (!ARRAY_PUSH(&choices->stack, choice))
        choices->failed = true;
    else if (choices->stack.count - lister->first >= 2 * lister->most + 16)
        keep_evenest(lister);
}

/* A question that takes off just one of the lightest classes can wait: swapping it with the next
 * question puts that class one step deeper, and lifts others that weigh no less. */
static bool can_wait(const Lister *lister, const Tally *smaller)
{
    return smaller->count == 1 && !lister->problem->uncertain &&
           (smaller->weight == lister->lightest || lister->request->by_count);
}

static void consider(void *context, Split split, const Tally *no, const Tally *yes)
{
    Lister *lister = context;
    const Tally *set = &lister->request->set;
    if (is_repeat(lister->choices, no->key, yes->key))
        return;
    const Tally *smaller = yes->count <= no->count ? yes : no;
    cuts_add(&lister->choices->weight_cuts,
             set->core_weight - cost_max(no->core_weight, yes->core_weight));
    if (lister->request->depth != DEPTH_ANY)
        cuts_add(&lister->choices->count_cuts,
                 set->core_count - cost_max(no->core_count, yes->core_count));
    if (lister->packs)
        packing_add_cut(&lister->choices->packing, smaller->key);
    if (!can_wait(lister, smaller)) {
        lister->urgent = true;
        keep(lister, split, no, yes);
    } else if (!lister->waiting[NO].count) {
        lister->waiting_split = split;
        lister->waiting[NO] = *no;
        lister->waiting[YES] = *yes;
    }
}

/* A greedy choice need not see every column. */
static bool has_seen_enough(const Lister *lister, size_t splitting_traits)
{
    const Meter *meter = lister->choices->meter;
    if (meter_says_stop(meter))
        return true;
    if (lister->request->effort > 0 || splitting_traits == 0)
        return false;
    if (meter->hurried)
        return splitting_traits >= HURRIED_TRAITS || lister->evenest < fairly_even;
    double count = lister->request->set.count;
    double odd_one_out = lister->problem->equal_weights ? 1 / (count * count) : 0;
    return count == 2 || lister->evenest < nearly_even + fairly_even * odd_one_out;
}

static void offer_traits(Lister *lister)
{
    Choices *choices = lister->choices;
    size_t start = lister->request->first_trait;
    size_t end = choices->traits.count;
    if (!ARRAY_RESERVE(&choices->traits, 3 * end - 2 * start)) {
        choices->failed = true;
        return;
    }
    uint16_t *traits = choices->traits.items;
    uint16_t *splitting = traits + 2 * end - start;
    size_t splitting_count = 0;
    size_t next = start;
    Offers offers = {choices->splitter, choices->meter, &lister->request->set,
                     consider,          lister,         lister->request->effort};
    for (; next < end && !has_seen_enough(lister, splitting_count); next++) {
        offers_make(&offers, traits[next]);
        if (offers.splits)
            splitting[splitting_count++] = traits[next];
    }
    /* Those not seen go first, so that the subsets see them. */
    memcpy(traits + end, traits + next, (end - next) * sizeof *traits);
    memmove(traits + 2 * end - next, splitting, splitting_count * sizeof *traits);
    choices->traits.count += end - next + splitting_count;
    lister->complete = next == end && !offers.sampled;
    lister->listing.splittable = splitting_count > 0 || next < end;
}

static Cost bound_by_cuts(const Lister *lister)
{
    const Request *request = lister->request;
    const Tally *set = &request->set;
    if (lister->packs && bounds_packing_depth(&lister->choices->packing, set->key) > request->depth)
        return COST_INFINITE;
    if (request->depth != DEPTH_ANY &&
        !bounds_spine_has_room(&lister->choices->count_cuts, set->core_count, request->depth))
        return COST_INFINITE;
    return bounds_from_units(
        set, bounds_spine_cost(&lister->choices->weight_cuts, set->core_weight, lister->heaviest));
}

static void find_extreme_weights(Lister *lister)
{
    const Splitter *splitter = lister->choices->splitter;
    uint32_t least = splitter->order[0];
    uint32_t most = least;
    for (size_t i = 1; !splitter->problem->equal_weights && i < lister->request->set.count; i++) {
        least = splitter->order[i] < least ? splitter->order[i] : least;
        most = splitter->order[i] > most ? splitter->order[i] : most;
    }
    lister->lightest = splitter->problem->tallies[least].weight;
    lister->heaviest = splitter->problem->tallies[most].weight;
}

static void start_listing(Lister *lister)
{
    Choices *choices = lister->choices;
    const Request *request = lister->request;
    const Tally *set = &request->set;
    size_t room = choices->stack.count < MOST_STACKED ? MOST_CHOICES : FEW_CHOICES;
    lister->first = choices->stack.count;
    lister->most = size_min(room, (size_t)4 << size_min(request->effort, 20));
    /* Counts break ties between weights, and are all there is to go by where those are zero. */
    double weight_share = request->by_count || set->weight == 0 ? 0 : 0.999;
    lister->per_weight = weight_share / (double)cost_max(set->weight, 1);
    lister->per_class = (1 - weight_share) / set->count;
    find_extreme_weights(lister);
    lister->packs = request->depth != DEPTH_ANY && lister->problem->keys_are_bitsets &&
                    !lister->problem->uncertain;
    if (lister->packs)
        packing_start(&choices->packing, set->key);
    choices->weight_cuts.count = choices->count_cuts.count = 0;
    choices->listings++;
}

Listing choices_list(Choices *choices, const Request *request)
{
    Lister lister = {choices,
                     choices->splitter->problem,
                     request,
                     {.left_out = COST_INFINITE},
                     .evenest = INFINITY,
                     .too_uneven = UINT32_MAX};
    start_listing(&lister);
    offer_traits(&lister);
    if (!lister.listing.splittable)
        return lister.listing;
    bool waits = lister.waiting[NO].count;
    if (waits && !lister.urgent) /* then the tree is a chain, in any order */
        keep(&lister, lister.waiting_split, &lister.waiting[NO], &lister.waiting[YES]);
    if (!lister.complete)
        lister.listing.left_out = 0;
    if (request->depth == 0 && (waits || lister.urgent))
        lister.listing.lower = COST_INFINITE;
    else if (lister.complete)
        lister.listing.lower = bound_by_cuts(&lister);
    if (lister.listing.lower < request->goal)
        keep_evenest(&lister);
    return lister.listing;
}

void choices_free(Choices *choices)
{
    free(choices->stack.items);
    free(choices->traits.items);
    free(choices->ranks.items);
    free(choices->spare.items);
    free(choices->seen);
}
