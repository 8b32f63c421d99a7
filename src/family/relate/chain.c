#include "family/relate/chain.h"

#include "family/relate/climb.h"

bool chains_init(Chains *chains, const Graph *graph)
{
    size_t people = graph->people.count;
    *chains = (Chains){.graph = graph,
                       .reaches = array_new(people, sizeof *chains->reaches),
                       .from_y.order = array_new(people, sizeof(Person)),
                       .from_x.order = array_new(people, sizeof(Person)),
                       .lengths_to_x = array_new(people, sizeof *chains->lengths_to_x)};
    return chains->reaches && chains->from_y.order && chains->from_x.order && chains->lengths_to_x;
}

static Reach extend(const Chains *chains, Person from, Person to, Move move, uint8_t kind)
{
    const Reach *before = &chains->reaches[from];
    Reach reach = *before;
    bool same_leg =
        move != MOVE_TO_PARTNER && (before->move == move || before->move == MOVE_TO_PARENT);
    if (!same_leg) {
        reach.leg_start = from;
        reach.leg = (Kin){.times = 1};
        reach.legs = (uint8_t)size_min(reach.legs + 1U, UINT8_MAX);
    } else if (move != before->move && kind == LINK_BIRTH && before->kind == LINK_BIRTH) {
        reach.leg.half = graph_are_half_siblings(chains->graph, before->from, to);
    }
    reach.leg.up_y += move == MOVE_TO_PARENT;
    reach.leg.up_x += move == MOVE_TO_CHILD;
    reach.leg.kind = move == MOVE_TO_PARTNER ? LINK_BIRTH : later_kind(reach.leg.kind, kind);
    reach.from = from;
    reach.length++;
    reach.move = (uint8_t)move;
    reach.kind = kind;
    reach.by_marriage |= move == MOVE_TO_PARTNER;
    return reach;
}

static Row neighbours(const Graph *graph, Person person, Move move)
{
    return adjacency_row(move == MOVE_TO_PARENT  ? &graph->all_parents
                         : move == MOVE_TO_CHILD ? &graph->all_children
                                                 : &graph->partners,
                         person);
}

/* Of chains of one length, that with the fewest legs has the simplest name. */
static void follow(Chains *chains, Person from, Move move)
{
    Row row = neighbours(chains->graph, from, move);
    uint32_t length = chains->reaches[from].length + 1;
    for (uint32_t i = 0; i < row.count; i++) {
        Person to = row.people[i];
        Reach *known = &chains->reaches[to];
        if ((known->reached && known->length < length) ||
            (chains->goal && length + chains->lengths_to_x[to] != chains->goal + 1))
            continue;
        Reach reach = extend(chains, from, to, move, row.kinds[i]);
        if (!known->reached)
            chains->from_y.order[chains->from_y.count++] = to;
        if (!known->reached || reach.legs < known->legs)
            *known = reach;
    }
}

static void follow_back(Chains *chains, Person from, Move move)
{
    Row row = neighbours(chains->graph, from, move);
    for (uint32_t i = 0; i < row.count; i++) {
        if (chains->lengths_to_x[row.people[i]])
            continue;
        chains->lengths_to_x[row.people[i]] = chains->lengths_to_x[from] + 1;
        chains->from_x.order[chains->from_x.count++] = row.people[i];
    }
}

static size_t front_of(const Wave *wave)
{
    return wave->count - wave->expanded;
}

/* Takes the wave one link further. */
static void spread(Chains *chains, Wave *wave)
{
    for (size_t end = wave->count; wave->expanded < end; wave->expanded++) {
        for (Move move = MOVE_TO_PARENT; move <= MOVE_TO_PARTNER; move++)
            (wave == &chains->from_y ? follow : follow_back)(chains, wave->order[wave->expanded],
                                                             move);
    }
}

static void restart(Chains *chains, Person x, Person y)
{
    for (size_t i = 0; i < chains->from_y.count; i++)
        chains->reaches[chains->from_y.order[i]].reached = false;
    for (size_t i = 0; i < chains->from_x.count; i++)
        chains->lengths_to_x[chains->from_x.order[i]] = 0;
    chains->from_y = (Wave){chains->from_y.order, 1};
    chains->from_x = (Wave){chains->from_x.order, 1};
    chains->from_y.order[0] = y;
    chains->from_x.order[0] = x;
    chains->reaches[y] = (Reach){.from = NOBODY, .leg_start = NOBODY, .reached = true};
    chains->lengths_to_x[x] = 1;
    chains->goal = 0;
}

void chains_find_all(Chains *chains, Person y)
{
    restart(chains, y, y);
    while (front_of(&chains->from_y))
        spread(chains, &chains->from_y);
}

static bool waves_meet(const Chains *chains, const Wave *newest)
{
    for (size_t i = newest->expanded; i < newest->count; i++) {
        if (chains->reaches[newest->order[i]].reached && chains->lengths_to_x[newest->order[i]])
            return true;
    }
    return false;
}

/* Once the waves meet, that from Y goes on only through people who are on a shortest chain. */
void chains_find_one(Chains *chains, Person x, Person y, uint32_t longest)
{
    restart(chains, x, y);
    for (uint32_t length = 1; x != y && length <= longest && !chains->goal; length++) {
        Wave *wave = front_of(&chains->from_y) <= front_of(&chains->from_x) ? &chains->from_y
                                                                            : &chains->from_x;
        if (front_of(wave) == 0)
            return;
        spread(chains, wave);
        if (waves_meet(chains, wave))
            chains->goal = length;
    }
    while (chains->goal && !chains_reach(chains, x))
        spread(chains, &chains->from_y);
}

void chains_free(Chains *chains)
{
    free(chains->reaches);
    free(chains->from_y.order);
    free(chains->from_x.order);
    free(chains->lengths_to_x);
}
