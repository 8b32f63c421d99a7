/* Bringing the lines of a text or caption file to one form: single-spaced, without markup, line
 * numbers or the times in the margin, and with an empty line only between paragraphs. */
#ifndef PARLOR_DEBATE_SCRIPT_H
#define PARLOR_DEBATE_SCRIPT_H

#include "base/buffer.h"

/* Appends such lines for those of `text`, which may be blank. */
void script_add_text(Buffer *script, Span text);

/* The same for one line, except that a blank one adds nothing. `scratch` is for its own use. */
void script_add_line(Buffer *script, Span line, Buffer *scratch);

#endif
