/* The general way to rewrite a file in place, for jobs that shrink it or that need context.
 *
 * First the whole text is shifted towards the back, a little further than the output will ever be
 * ahead of its source. Then a stream edits it into the space in front. No write lands on its own
 * source in either phase, so a mark now and then is all that recovery needs. */
#ifndef PARLOR_NUMBER_SLIDE_H
#define PARLOR_NUMBER_SLIDE_H

#include "number/rewrite/run.h"

/* The stream has been rehearsed. Leaves the journal to be closed. */
parlor_status slide_begin(Run *run, Stream *stream);

/* Goes on from the journal's record. */
parlor_status slide_resume(Run *run);

#endif
