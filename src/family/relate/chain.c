#include "family/relate/chain.h"

#include "family/relate/climb.h"

enum { MOST_LEGS_NAMED = 5 };

bool chains_init(Chains *chains, const Graph *graph)
{
    *chains = (Chains){graph, array_new(graph->people.count, sizeof *chains->reaches),
                       array_new(graph->people.count, sizeof *chains->order)};
    return chains->reaches && chains->order;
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

/* Of chains of one length, that with the fewest legs has the simplest name. */
static void follow(Chains *chains, Person from, const Adjacency *links, Move move)
{
    Row row = adjacency_row(links, from);
    for (uint32_t i = 0; i < row.count; i++) {
        Reach *known = &chains->reaches[row.people[i]];
        if (known->reached && known->length <= chains->reaches[from].length)
            continue;
        Reach reach = extend(chains, from, row.people[i], move, row.kinds[i]);
        if (!known->reached)
            chains->order[chains->count++] = row.people[i];
        if (!known->reached || reach.legs < known->legs)
            *known = reach;
    }
}

static void restart(Chains *chains, Person y)
{
    for (size_t i = 0; i < chains->count; i++)
        chains->reaches[chains->order[i]].reached = false;
    chains->reaches[y] = (Reach){.from = NOBODY, .leg_start = NOBODY, .reached = true};
    chains->order[0] = y;
    chains->count = 1;
    chains->expanded = 0;
}

bool chains_find(Chains *chains, Person x, Person y, uint32_t longest)
{
    if (chains->count == 0 || chains->order[0] != y)
        restart(chains, y);
    const Reach *goal = &chains->reaches[x];
    for (; chains->expanded < chains->count; chains->expanded++) {
        Person next = chains->order[chains->expanded];
        uint32_t length = chains->reaches[next].length;
        if (length >= longest || (goal->reached && length >= goal->length))
            break;
        follow(chains, next, &chains->graph->all_parents, MOVE_TO_PARENT);
        follow(chains, next, &chains->graph->all_children, MOVE_TO_CHILD);
        follow(chains, next, &chains->graph->partners, MOVE_TO_PARTNER);
    }
    return goal->reached && goal->length <= longest;
}

static bool is_marriage(const Reach *leg)
{
    return leg->move == MOVE_TO_PARTNER;
}

static bool is_ancestor(const Reach *leg)
{
    return !is_marriage(leg) && leg->leg.up_x == 0 && leg->leg.kind <= LINK_ADOPTIVE;
}

static bool is_descendant(const Reach *leg)
{
    return !is_marriage(leg) && leg->leg.up_y == 0 && leg->leg.kind <= LINK_ADOPTIVE;
}

static bool is_sibling(const Reach *leg)
{
    return leg->leg.up_x == 1 && leg->leg.up_y == 1 && leg->leg.kind <= LINK_ADOPTIVE;
}

/* The word that English has for a chain through one marriage, if it has one. */
typedef struct {
    Kin kin; /* `times` is 0 if not */
    const char *suffix;
    const Reach *marriage;
} Affinity;

static Affinity step_kin(const Reach *below, const Reach *marriage, const Reach *above)
{
    Kin kin = {below ? below->leg.up_x : 0, above ? above->leg.up_y : 0, 1, LINK_STEP};
    return (Affinity){kin, "", marriage};
}

static Affinity kin_with_suffix(const Reach *kin, const Reach *marriage, const char *suffix)
{
    return (Affinity){{kin->leg.up_x, kin->leg.up_y, 1}, suffix, marriage};
}

/* `legs` run from X to Y. */
static Affinity find_affinity(const Reach *const *legs, size_t count)
{
    if (count == 3 && is_descendant(legs[0]) && is_marriage(legs[1]) && is_ancestor(legs[2]))
        return step_kin(legs[0], legs[1], legs[2]);
    if (count != 2 || is_marriage(legs[0]) == is_marriage(legs[1]))
        return (Affinity){0};
    bool married_in = is_marriage(legs[0]); /* as opposed to being kin of Y's partner */
    const Reach *marriage = legs[!married_in];
    const Reach *kin = legs[married_in];
    if (married_in ? is_ancestor(kin) : is_descendant(kin))
        return married_in ? step_kin(NULL, marriage, kin) : step_kin(kin, marriage, NULL);
    if (kin->leg.kind > LINK_ADOPTIVE)
        return (Affinity){0};
    bool close = is_sibling(kin) || is_ancestor(kin) || is_descendant(kin);
    if (close)
        return kin_with_suffix(kin, marriage, "-in-law");
    if ((married_in ? kin->leg.up_x : kin->leg.up_y) == 1)
        return kin_with_suffix(kin, marriage, " by marriage");
    return (Affinity){0};
}

void chains_add_words(Buffer *out, const Chains *chains, Person x)
{
    if (chains->reaches[x].legs > MOST_LEGS_NAMED) {
        buffer_add_text(out, chains->reaches[x].by_marriage ? "distant relative by marriage"
                                                            : "distant connection");
        return;
    }
    const Reach *legs[MOST_LEGS_NAMED];
    size_t count = 0;
    for (Person at = x; count < chains->reaches[x].legs; at = chains->reaches[at].leg_start)
        legs[count++] = &chains->reaches[at];
    Affinity affinity = find_affinity(legs, count);
    if (affinity.kin.times) {
        buffer_add_text(out, affinity.marriage->kind == PARTNERS_DIVORCED ? "former " : "");
        words_for_kin(out, affinity.kin, graph_sex(chains->graph, x));
        buffer_add_text(out, affinity.suffix);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        Sex sex = graph_sex(chains->graph, i ? legs[i - 1]->leg_start : x);
        buffer_add_text(out, i ? " of the " : "");
        if (is_marriage(legs[i]))
            words_for_partner(out, legs[i]->kind, sex);
        else
            words_for_kin(out, legs[i]->leg, sex);
    }
}

void chains_free(Chains *chains)
{
    free(chains->reaches);
    free(chains->order);
}
