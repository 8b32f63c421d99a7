/* The words with which files say how a child belongs to a parent. */
#ifndef PARLOR_FAMILY_READ_LINK_WORDS_H
#define PARLOR_FAMILY_READ_LINK_WORDS_H

#include "family/graph.h"

/* These go on from LinkKind. */
enum {
    PEDIGREE_DISPROVEN = LINK_OTHER + 1,
    PEDIGREE_UNSTATED,
    PEDIGREE_NOT_UNDERSTOOD,
    PEDIGREE_MARRIAGE
};

/* A LinkKind, or one of the above but the last. */
uint8_t link_words_read(Span words);

/* For a table's column, such as "relation" or "adopted". There a link is by birth unless stated. */
uint8_t link_words_read_cell(Span words);

#endif
