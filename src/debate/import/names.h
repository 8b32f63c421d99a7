/* Finding the labels that mean one person, such as "MR. NIXON", "Nixon" and "Richard M. Nixon". */
#ifndef PARLOR_DEBATE_NAMES_H
#define PARLOR_DEBATE_NAMES_H

#include "debate/import/transcript.h"

/* Stores for each label the fullest label of the same person, which may be itself. A label stays
 * apart if it could mean either of two people, or keeps answering the label that it would join. So
 * do the two labels `named`, either of which may be INTERNER_NONE, if they would join each other.
 */
parlor_status names_merge(const Transcript *transcript, const uint32_t named[2], uint32_t *fullest,
                          parlor_error *error);

#endif
