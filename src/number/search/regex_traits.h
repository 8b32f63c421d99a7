/* What can be told from a pattern's spelling, and allows a quicker search. Each answer is cautious:
 * false may only mean that the pattern is too clever to tell. */
#ifndef PARLOR_NUMBER_REGEX_TRAITS_H
#define PARLOR_NUMBER_REGEX_TRAITS_H

#include "base/span.h"

typedef struct {
    bool stays_in_line; /* it neither matches a line feed nor looks past one */
    bool ignores_start; /* its matches do not depend on where a search was started */
    bool suits_ascii;   /* on ASCII text, it means the same without Unicode rules */
} RegexTraits;

RegexTraits regex_traits(Span pattern);

/* Where the pattern has \G or (*COMMIT), which would take each piece of a text for a new search;
 * its size if it has neither. */
size_t regex_find_unsplittable(Span pattern);

#endif
