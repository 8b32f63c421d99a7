#include "guess/search/offers.h"

enum {
    MOST_SUBSET_VALUES = 17, /* with more values present, subsets are only sampled */
    MANY_LISTS = 100,
    OFFER_WORK = 6,
};

/* `accepted` is the tally of the cells that have just one value, which answers yes. */
static void offer(Offers *offers, Split split, const Tally *accepted)
{
    const Splitter *splitter = offers->splitter;
    Tally yes = *accepted;
    Tally no = *offers->set;
    tally_subtract(&no, accepted);
    if (splitter->column->uncertain) {
        tally_add(&yes, &splitter->tallies[column_unknown(splitter->column)]);
        for (size_t i = 0; i < splitter->list_count; i++) {
            Fit fit = splitter_fit(splitter, split, splitter->lists[i]);
            if (fit & FIT_YES)
                tally_add(&yes, &splitter->tallies[splitter->lists[i]]);
            if (fit == FIT_YES)
                tally_subtract(&no, &splitter->tallies[splitter->lists[i]]);
        }
    }
    meter_spend(offers->meter, OFFER_WORK + splitter->list_count);
    if (no.count == offers->set->count || yes.count == offers->set->count)
        return;
    offers->splits = true;
    offers->take(offers->context, split, &no, &yes);
}

static void offer_marked(Offers *offers, Split split)
{
    Splitter *splitter = offers->splitter;
    splitter_mark(splitter, split);
    Tally accepted = {0};
    for (size_t i = 0; i < splitter->value_count; i++) {
        if (splitter->marks[splitter->values[i]])
            tally_add(&accepted, &splitter->tallies[splitter->values[i]]);
    }
    offers->meter->work += 4 * splitter->value_count;
    offer(offers, split, &accepted);
}

static void offer_subsets(Offers *offers, uint16_t trait)
{
    Splitter *splitter = offers->splitter;
    unsigned effort = offers->effort;
    if (splitter->value_count > size_min(MOST_SUBSET_VALUES, effort + 5)) {
        offers->sampled = true;
        for (uint32_t seed = 0; seed < 2 + 4 * size_min(effort, 16); seed++)
            offer_marked(offers, (Split){seed, trait, SPLIT_HALVES});
        return;
    }
    /* In Gray code order one value changes sides at each step. The last always answers no. */
    Split split = {0, trait, SPLIT_SUBSET};
    splitter_mark(splitter, split);
    Tally accepted = {0};
    for (uint32_t step = 1; step < 1U << (splitter->value_count - 1); step++) {
        unsigned changed = (unsigned)__builtin_ctz(step);
        uint32_t value = splitter->values[changed];
        split.which ^= 1U << changed;
        splitter->marks[value] = split.which >> changed & 1;
        if (splitter->marks[value])
            tally_add(&accepted, &splitter->tallies[value]);
        else
            tally_subtract(&accepted, &splitter->tallies[value]);
        offer(offers, split, &accepted);
    }
}

/* With two values present there is only one way to split. With thousands of lists, every question
 * is slow to work out, and time may run out within one column. */
static bool has_enough_of_trait(Offers *offers)
{
    if (!offers->splits)
        return false;
    const Meter *meter = offers->meter;
    if (offers->splitter->list_count > MANY_LISTS && (meter->hurried || meter_says_stop(meter))) {
        offers->sampled = true;
        return true;
    }
    return offers->splitter->value_count == 2;
}

void offers_make(Offers *offers, uint16_t index)
{
    offers->splits = false;
    Splitter *splitter = offers->splitter;
    const Trait *trait = &splitter->problem->traits.items[index];
    const Column *column = trait->column;
    splitter_take_census(splitter, offers->set->count, index);
    meter_spend(offers->meter, offers->set->count + OFFER_WORK);
    size_t present = splitter->value_count;
    if (present < 2)
        return;

    uint32_t ordered = column->kind == COLUMN_NUMBER ? column->number_count : 0;
    for (size_t i = 0; i < present && !has_enough_of_trait(offers); i++) {
        uint32_t value = splitter->values[i];
        if (value >= ordered && value != trait->unasked)
            offer(offers, (Split){value, index, SPLIT_EQUAL}, &splitter->tallies[value]);
    }
    Tally below = {0};
    for (size_t i = 0;
         i + 1 < present && splitter->values[i] < ordered && !has_enough_of_trait(offers); i++) {
        tally_add(&below, &splitter->tallies[splitter->values[i]]);
        offer(offers, (Split){splitter->values[i], index, SPLIT_AT_MOST}, &below);
    }
    for (size_t i = 0; i < trait->asked_list_count && !has_enough_of_trait(offers); i++)
        offer_marked(offers, (Split){trait->asked_lists[i], index, SPLIT_LIST});
    if (splitter->problem->set_questions && !ordered && present > 3)
        offer_subsets(offers, index);
}
