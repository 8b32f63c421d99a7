/* Taking out of a transcript what nobody said. */
#ifndef PARLOR_DEBATE_CLEAN_H
#define PARLOR_DEBATE_CLEAN_H

#include "base/buffer.h"

/* Appends `line` without HTML, WebVTT and subtitle tags or Markdown emphasis, and with entities
 * decoded. With `keep_voices`, "<v Name>" tags stay, each at the start of a line. */
void clean_markup(Buffer *out, Span line, bool keep_voices);

/* Appends a single-spaced paragraph without its timestamps and stage notes. */
void clean_notes(Buffer *out, Span paragraph);

/* Whether the text between some brackets tells of a noise or a gesture. */
bool clean_is_stage_note(Span text);

#endif
