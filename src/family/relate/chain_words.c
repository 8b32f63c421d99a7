/* The name of a chain: an in-law or a step-relative, or else its legs one after the other. */
#include "family/relate/chain.h"

enum { MOST_LEGS_NAMED = 5 };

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
