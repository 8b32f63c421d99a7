/* "Did you mean": finds the known name that is nearest to a mistyped one.
 *
 *     Suggestion suggestion = suggest_for(typed);
 *     suggest_consider(&suggestion, name), for each known name
 *     suggest_append(&suggestion, error) */
#ifndef PARLOR_TEXT_SUGGEST_H
#define PARLOR_TEXT_SUGGEST_H

#include "base/error.h"

typedef struct {
    Span typed;
    Span best; /* borrowed from suggest_consider(); empty while nothing is near enough */
    size_t distance;
} Suggestion;

Suggestion suggest_for(Span typed);

/* Ignores ASCII case. True if `name` is the best so far. */
bool suggest_consider(Suggestion *suggestion, Span name);

/* Adds "; did you mean 'BEST'?" to the message, if there is a best. */
void suggest_append(const Suggestion *suggestion, parlor_error *error);

#endif
