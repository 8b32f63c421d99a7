/* GEDCOM's FAM records, which tie up to two partners and their children.
 *
 * A tie may be given from the person's side, the family's or both, and before either record. So
 * all are collected as the file is read, and only then turned into links between people. */
#ifndef PARLOR_FAMILY_READ_HOUSEHOLDS_H
#define PARLOR_FAMILY_READ_HOUSEHOLDS_H

#include "family/read/builder.h"
#include "family/read/link_words.h"

typedef enum { ROLE_HUSBAND, ROLE_WIFE, ROLE_EITHER_PARTNER, ROLE_CHILD } Role;

typedef struct {
    uint32_t household;
    uint32_t mention; /* of the person's id */
    uint32_t line;
    uint32_t earlier; /* one more than the index of the child's previous membership, or 0 */
    uint8_t role;
    uint8_t pedigree;       /* how a child belongs to both partners */
    uint8_t pedigree_to[2]; /* and to each one, which overrides that */
    bool from_person;       /* given in the person's record */
    bool dropped;
} Membership;

typedef struct {
    Person partners[2];
    uint32_t children;
    int32_t married; /* the latest dates, from gedcom_date() */
    int32_t divorced;
    bool has_marriage;
    bool denies_marriage;
    bool has_divorce;
    bool has_record;
} Household;

/* Set `builder` and zero the rest. */
typedef struct {
    Builder *builder;
    Interner ids;
    IdShortcut shortcut;
    ARRAY(Household) households;
    ARRAY(Membership) memberships;
} Households;

parlor_status households_mention(Households *all, Span id, uint32_t *household);

/* The new membership is the last, and has no pedigree yet. */
parlor_status households_join(Households *all, uint32_t household, uint32_t mention, Role role,
                              bool from_person);

parlor_status households_link(Households *all);
void households_free(Households *all);

#endif
