/* Reading lines of text as a dialogue, or failing that as one speaker's prose. */
#ifndef PARLOR_DEBATE_DIALOGUE_H
#define PARLOR_DEBATE_DIALOGUE_H

#include "debate/import/transcript.h"

typedef struct {
    const char *path; /* names the speaker of prose */
    Span text;        /* single-spaced lines, without markup; see script.h */
    bool from_captions;
} Dialogue;

parlor_status dialogue_read(Transcript *transcript, Dialogue dialogue,
                            const parlor_observer *observer, parlor_error *error);

#endif
