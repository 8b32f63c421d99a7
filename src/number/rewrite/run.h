/* One job on one file, and the steps that it may take. run.c chooses among them. */
#ifndef PARLOR_NUMBER_RUN_H
#define PARLOR_NUMBER_RUN_H

#include "number/disk/journal.h"
#include "number/edit/stream.h"

typedef struct {
    const Job *job; /* NULL to recover and do nothing else */
    const parlor_number_options *options;
    const parlor_observer *observer;
    parlor_error *error;
    uint64_t first_index; /* of the counter */
    uint64_t batch;

    File file;
    Journal journal;
    parlor_number_result result;
} Run;

/* The caller sets the first group of fields, and zeroes the rest. */
parlor_status run_on_file(Run *run, const char *path);

/* Once the file holds a record, the way to a whole file is forwards. */
static inline bool run_may_cancel(const Run *run)
{
    return run->journal.state != JOURNAL_OPEN;
}

static inline parlor_status run_progress(const Run *run, const char *stage, uint64_t done,
                                         uint64_t total)
{
    if (!observer_progress(run->observer, stage, done, total) && run_may_cancel(run))
        return error_cancelled(run->error, NULL);
    return PARLOR_OK;
}

static inline const parlor_number_options *run_options(const parlor_number_options *given)
{
    static const parlor_number_options defaults;
    return given ? given : &defaults;
}

#endif
