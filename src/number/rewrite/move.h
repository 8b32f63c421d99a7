/* The quick way to rewrite a file in place: each chunk goes straight to where the plan puts it.
 *
 * Chunks go from the back, so none overwrites text that has yet to be read. Workers read and edit
 * side by side, and write in turn, which costs nothing as the kernel lets one writer into a file at
 * a time. Before overwriting text that the record relies on, a worker marks how far the run has
 * got. A chunk that will overwrite its own source first saves that in a slot, and the mark names
 * the slot. There is one slot more than there are workers, so the one last named is never in use.
 */
#ifndef PARLOR_NUMBER_MOVE_H
#define PARLOR_NUMBER_MOVE_H

#include "number/rewrite/plan.h"

/* The plan only grows. Leaves the journal to be closed. */
parlor_status move_begin(Run *run, const Plan *plan);

/* Goes on from the journal's record. */
parlor_status move_resume(Run *run);

#endif
