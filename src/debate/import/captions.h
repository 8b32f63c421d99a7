/* Getting the words out of WebVTT, SubRip and SBV captions. */
#ifndef PARLOR_DEBATE_CAPTIONS_H
#define PARLOR_DEBATE_CAPTIONS_H

#include "base/buffer.h"

bool captions_detect(Span text);

/* Appends the text of the cues as a script (see script.h), without the repeats of captions that
 * roll up the screen or grow word by word. */
void captions_add_text(Buffer *script, Span text);

#endif
