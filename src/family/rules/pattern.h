/* Fits a sentence to a pattern such as "is X R of Y", in which capitals stand for any words. */
#ifndef PARLOR_FAMILY_RULES_PATTERN_H
#define PARLOR_FAMILY_RULES_PATTERN_H

#include "base/span.h"

enum { GAP_X, GAP_Y, GAP_R, GAPS };

/* Set `pattern`, in lower case, and `text`; zero the rest. */
typedef struct {
    Span pattern;
    Span text;
    Span gaps[GAPS];      /* `data` is NULL for those that the pattern lacks */
    size_t lengths[GAPS]; /* in the order of the pattern; 0 before a gap is first tried */
    size_t gap_count;
} Match;

/* Moves on to the next way in which the text fits. False if there is none. */
bool pattern_next(Match *match);

#endif
