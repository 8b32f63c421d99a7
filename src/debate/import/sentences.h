/* Splitting a paragraph into sentences. */
#ifndef PARLOR_DEBATE_SENTENCES_H
#define PARLOR_DEBATE_SENTENCES_H

#include "base/span.h"

typedef struct {
    Span rest;
    bool has_capitals; /* if not, a word in lower case may start a sentence */
} Sentences;

/* `paragraph` is single-spaced, and borrowed. */
Sentences sentences_of(Span paragraph);

/* Empty at the end. Nothing but the spaces between sentences is left out. */
Span sentences_next(Sentences *sentences);

#endif
