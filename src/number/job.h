/* A key, a template and a counter: checked, compiled, and never changed afterwards. */
#ifndef PARLOR_NUMBER_JOB_H
#define PARLOR_NUMBER_JOB_H

#include "number/counter.h"
#include "number/search/needle.h"
#include "number/search/regex.h"
#include "number/template.h"

enum {
    JOB_LONGEST_TEXT = 128 << 10, /* of a key or a template; Linux allows no longer argument */
    JOB_LARGEST_STORED = 2 * JOB_LONGEST_TEXT + 64,
};

typedef struct parlor_number_job {
    Buffer stored; /* the job as a recovery record holds it */
    Span key;      /* these two lie in `stored` */
    Span format;
    bool ignore_case;
    bool whole_words;
    bool undo;
    bool bytes;

    Template template;
    Counter counter;
    uint64_t capacity; /* how many matches the counter can serve */

    Regex *regex; /* NULL for a literal key, which has the rest */
    Needle needle;
    char *folded_key;
    size_t longest_replacement;

    /* Tests vary these. */
    const Kernel *kernel;
    size_t chunk_size; /* how much is read at a time */
} Job;

/* The job that `stored` describes. */
parlor_status job_restore(Span stored, Job **job, parlor_error *error);

/* Whether matches can be found without looking at the text around them. */
static inline bool job_is_plain(const Job *job)
{
    return !job->regex && !job->ignore_case && !job->whole_words && !job->undo;
}

/* The size of the replacements for `count` matches of a literal key, the first of which has the
 * counter's value number `first`. UINT64_MAX if it is past counting. */
uint64_t job_replacements_size(const Job *job, uint64_t first, uint64_t count);

/* Fails unless the counter has `count` values after its first `first`. */
parlor_status job_check_capacity(const Job *job, uint64_t first, uint64_t count, const char *path,
                                 parlor_error *error);

#endif
