/* Counting a plain key on every core, which tells where each chunk of the file must go.
 *
 * The file is cut at multiples of the chunk size, except that a cut moves on to the end of a match
 * that lies across it. Each chunk can then be edited with no knowledge of its neighbours. */
#ifndef PARLOR_NUMBER_PLAN_H
#define PARLOR_NUMBER_PLAN_H

#include "number/rewrite/run.h"

typedef struct {
    uint64_t source;
    uint64_t output;
    uint64_t matches; /* before this place */
} Cut;

typedef struct {
    size_t chunk_size;
    size_t chunk_count;
    Cut *cuts; /* one more than there are chunks; free() releases them */
} Plan;

/* 0 if a plan for this job and file would take too much memory. */
size_t plan_chunk_size(const Run *run);

/* Plans for the first `size` bytes of the file. */
parlor_status plan_make(Plan *plan, const Run *run, uint64_t size, size_t chunk_size);

static inline Cut plan_end(const Plan *plan)
{
    return plan->cuts[plan->chunk_count];
}

/* Whether no chunk has to go towards the front of the file. */
bool plan_only_grows(const Plan *plan);

#endif
