#include "guess/search/bounds.h"

#include "base/array.h"

/* Merged weights rise too, so they queue up in the places of the leaves already used. */
Cost bounds_huffman(Cost *weights, size_t count)
{
    Cost cost = 0;
    size_t leaf = 0;
    size_t merged = 0;
    for (size_t made = 0; made + 1 < count; made++) {
        Cost sum = 0;
        for (int taken = 0; taken < 2; taken++) {
            bool from_leaves = leaf < count && (merged == made || weights[leaf] <= weights[merged]);
            sum += from_leaves ? weights[leaf++] : weights[merged++];
        }
        weights[made] = sum;
        cost += sum;
    }
    return cost;
}

void cuts_add(Cuts *cuts, Cost size)
{
    bool full = cuts->count == COUNT_OF(cuts->sizes);
    if (size <= (full ? cuts->sizes[cuts->count - 1] : 0))
        return;
    size_t at = full ? cuts->count - 1 : cuts->count++;
    for (; at && cuts->sizes[at - 1] < size; at--)
        cuts->sizes[at] = cuts->sizes[at - 1];
    cuts->sizes[at] = size;
}

static Cost cut_at(const Cuts *cuts, size_t step)
{
    return cuts->sizes[size_min(step, cuts->count - 1)];
}

/* Grow the tree from one leaf. The k-th unit cut off at step j (from 0) adds j + 2 + ceil(log2 k)
 * to the cost, so the cheapest units are taken first. Summing, for each price, the units that
 * cost more than that gives their total. */
Cost bounds_spine_cost(Cuts *cuts, Cost units, Cost heaviest_class)
{
    /* The path goes on through the units of the class that ends it. */
    for (Cost rest = heaviest_class; rest > 1; rest -= rest / 2)
        cuts_add(cuts, rest / 2);
    if (cuts->count == 0 || units < 2)
        return 0;
    Cost cost = 2 * (units - 1);
    Cost in_full_steps = 0;
    size_t full_steps = 0;
    for (size_t reach = 0;; reach++) {
        while (full_steps <= reach && cut_at(cuts, full_steps) <= INT64_C(1)
                                                                      << (reach - full_steps))
            in_full_steps += cut_at(cuts, full_steps++);
        Cost dearer = units - 1 - in_full_steps;
        for (size_t step = full_steps; step <= reach; step++)
            dearer -= cost_min(cut_at(cuts, step), INT64_C(1) << (reach - step));
        if (dearer <= 0)
            return cost;
        cost += dearer;
    }
}

bool bounds_spine_has_room(const Cuts *cuts, Cost leaves, unsigned depth)
{
    Cost room = 1;
    for (unsigned step = 0; cuts->count && step < depth && room < leaves; step++)
        room += cost_min(cut_at(cuts, step), INT64_C(1) << size_min(depth - step - 1, 32));
    return room >= leaves;
}

static unsigned take_member(SetKey *set)
{
    uint64_t *word = set->low ? &set->low : &set->high;
    unsigned member = (set->low ? 0 : 64) + (unsigned)__builtin_ctzll(*word);
    *word &= *word - 1;
    return member;
}

void packing_start(Packing *packing, SetKey set)
{
    while (set.low | set.high) {
        SetKey before = set;
        unsigned member = take_member(&set);
        packing->neighbours[member] = (SetKey){before.low ^ set.low, before.high ^ set.high};
    }
}

void packing_add_cut(Packing *packing, SetKey cut)
{
    for (SetKey rest = cut; rest.low | rest.high;) {
        SetKey *neighbours = &packing->neighbours[take_member(&rest)];
        neighbours->low |= cut.low;
        neighbours->high |= cut.high;
    }
}

/* Greedily: take the class with the fewest free neighbours, and strike those out. */
unsigned bounds_packing_depth(const Packing *packing, SetKey set)
{
    unsigned packed = 0;
    for (SetKey open = set; open.low | open.high; packed++) {
        SetKey struck = open;
        int fewest = SET_KEY_BITS + 1;
        for (SetKey rest = open; fewest > 1 && (rest.low | rest.high);) {
            SetKey near = packing->neighbours[take_member(&rest)];
            int count = __builtin_popcountll(near.low & open.low) +
                        __builtin_popcountll(near.high & open.high);
            if (count < fewest) {
                fewest = count;
                struck = near;
            }
        }
        open = (SetKey){open.low & ~struck.low, open.high & ~struck.high};
    }
    return packed - 1;
}
