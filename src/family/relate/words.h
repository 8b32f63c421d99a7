/* The English words for relationships. Each function appends what X is of Y. */
#ifndef PARLOR_FAMILY_RELATE_WORDS_H
#define PARLOR_FAMILY_RELATE_WORDS_H

#include "family/graph.h"

/* Descent from a common ancestor, who may be one of the two. */
typedef struct {
    uint32_t up_x; /* generations to that ancestor */
    uint32_t up_y;
    uint8_t times; /* 2 for double cousins; 0 if there is no such ancestor */
    uint8_t kind;  /* the last LinkKind on the way */
    bool half;
} Kin;

static inline uint32_t kin_distance(Kin kin)
{
    return kin.up_x + kin.up_y;
}

/* `sex` is that of X. */
void words_for_kin(Buffer *out, Kin kin, Sex sex);
void words_for_partner(Buffer *out, PartnerKind kind, Sex sex);

#endif
