/* PCRE2, applied to a text that arrives in pieces. */
#ifndef PARLOR_NUMBER_REGEX_H
#define PARLOR_NUMBER_REGEX_H

#include "base/error.h"
#include "parlor/number.h"

enum { REGEX_LARGEST_STACK = 8 << 20 };

typedef struct Regex Regex;             /* a compiled pattern, which threads may share */
typedef struct RegexSearch RegexSearch; /* the working memory of one thread */

parlor_status regex_new(Span pattern, const parlor_number_rule *rule, Regex **regex,
                        parlor_error *error);
size_t regex_group_count(const Regex *regex);
void regex_free(Regex *regex);

/* NULL if memory runs out. */
RegexSearch *regex_search_new(const Regex *regex);
void regex_search_free(RegexSearch *search);

typedef struct {
    Span text;
    bool is_last;         /* no text follows */
    bool is_ascii;        /* known to be */
    size_t at;            /* where the next match may start */
    bool after_empty;     /* an empty match at `at` has been reported */
    const size_t *groups; /* after REGEX_MATCH: each one's start and end, SIZE_MAX if it is unset */
} RegexCursor;

typedef enum {
    REGEX_MATCH,
    REGEX_NOT_YET,   /* nothing in a short stretch; ask again */
    REGEX_EXHAUSTED, /* nothing more can be said without the text that follows */
    REGEX_RUNAWAY,
    REGEX_TOO_DEEP, /* the places to go back to do not fit in REGEX_LARGEST_STACK */
    REGEX_NO_MEMORY
} RegexStep;

/* A cursor for one piece of text. It may leave the end of the piece for next time. */
RegexCursor regex_start(RegexSearch *search, Span text, size_t at, bool is_last);

/* Moves the cursor on. */
RegexStep regex_next(RegexSearch *search, RegexCursor *cursor);

#endif
