/* What Tab could make of the line that is being typed. Set `typed` and zero the rest. */
#ifndef PARLOR_CLI_OFFERS_H
#define PARLOR_CLI_OFFERS_H

#include "base/interner.h"

typedef struct {
    Span typed;     /* the line up to the cursor */
    size_t matched; /* how much of its end the best offers match */
    Interner best;
} Offers;

/* Those offers win that match the most of what was typed, so names may have spaces. */
void offers_add(Offers *offers, Span candidate);

/* What the best ones, of which there must be some, all start with. */
Span offers_common_start(const Offers *offers);

/* Shows the best ones on standard error. */
void offers_list(const Offers *offers);

void offers_free(Offers *offers);

#endif
