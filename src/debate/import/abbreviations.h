/* Words that a full stop may follow without ending the sentence. */
#ifndef PARLOR_DEBATE_ABBREVIATIONS_H
#define PARLOR_DEBATE_ABBREVIATIONS_H

#include "base/span.h"

typedef enum {
    ABBREVIATION_NONE,
    ABBREVIATION_LEADING,   /* "Mr", "e.g": something always follows */
    ABBREVIATION_NUMBERING, /* "No", "p": only if a number follows */
    ABBREVIATION_INITIAL,   /* "J" */
    ABBREVIATION_OTHER,     /* "St", "Inc", "U.S": it may also end a sentence */
} Abbreviation;

/* `word` comes without its last full stop. */
Abbreviation abbreviation_kind(Span word);

#endif
