/* What the terminal can do, and fitting text to it. */
#ifndef PARLOR_CLI_TERMINAL_H
#define PARLOR_CLI_TERMINAL_H

#include "base/buffer.h"

/* A terminal that understands cursor movement. */
bool terminal_is_capable(int descriptor);

bool terminal_takes_colour(int descriptor);

/* 80 if it is not a terminal. */
size_t terminal_width(int descriptor);

/* Appends `text` and a newline, broken at spaces to fit `width`. The first line goes on from
 * `column`, and later ones start at `indent`. Colour sequences take no room. */
void terminal_wrap(Buffer *out, Span text, size_t column, size_t indent, size_t width);

#endif
