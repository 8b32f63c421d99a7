/* Recognising timestamps. */
#ifndef PARLOR_DEBATE_STAMPS_H
#define PARLOR_DEBATE_STAMPS_H

#include "base/span.h"

/* The size of the time that `text` opens with, or 0: "1:20", "00:01:20,500" or "9:05 PM", or a
 * range of two, perhaps after a date or in brackets. */
size_t stamp_size(Span text);

/* Whether that time is one that nobody would say: in brackets, or with three fields. */
bool stamp_is_certain(Span text);

/* Without the time that it opens with, or the spaces and dash after that. */
Span stamp_skip(Span text);

/* Whether `line` gives the times of a cue of WebVTT, SubRip or YouTube's SBV. */
bool stamp_is_cue_timing(Span line);

#endif
