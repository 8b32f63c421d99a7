/* The shortest chains of parents, children and partners from one person, Y, to others.
 *
 * A chain is cut into legs that each have a name: a partnership, or a way up and then down. */
#ifndef PARLOR_FAMILY_RELATE_CHAIN_H
#define PARLOR_FAMILY_RELATE_CHAIN_H

#include "family/relate/words.h"

typedef enum { MOVE_NONE, MOVE_TO_PARENT, MOVE_TO_CHILD, MOVE_TO_PARTNER } Move;

/* How the search came to one person. */
typedef struct {
    Person from;
    Person leg_start;
    Kin leg; /* what the person is of `leg_start`, unless they are partners */
    uint32_t length;
    uint8_t legs; /* it sticks at 255 */
    uint8_t move;
    uint8_t kind; /* the move's LinkKind or PartnerKind */
    bool reached;
    bool by_marriage; /* some move so far was to a partner */
} Reach;

typedef struct {
    const Graph *graph;
    Reach *reaches; /* of each person */
    Person *order;
    size_t count;
    size_t expanded;
} Chains;

/* False when memory runs out. chains_free() is safe either way. */
bool chains_init(Chains *chains, const Graph *graph);

/* Whether there is a chain of at most `longest` links. A search from the same Y is taken up where
 * it stopped, so asking for everybody in turn takes linear time. */
bool chains_find(Chains *chains, Person x, Person y, uint32_t longest);

/* Appends what X, who has been found, is of Y. */
void chains_add_words(Buffer *out, const Chains *chains, Person x);

void chains_free(Chains *chains);

#endif
