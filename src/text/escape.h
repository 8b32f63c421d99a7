/* Keeps users' text as text in each output format. Each appends valid UTF-8 to `out`. */
#ifndef PARLOR_TEXT_ESCAPE_H
#define PARLOR_TEXT_ESCAPE_H

#include "base/buffer.h"

/* For terminals and plain text: one line, without control codes or escape sequences.
 * All but escape_json() start from this form. */
void escape_plain(Buffer *out, Span text);

/* For HTML and XML, in content or in a quoted attribute. */
void escape_xml(Buffer *out, Span text);

/* For a paragraph, a heading or a table cell. */
void escape_markdown(Buffer *out, Span text);

/* For the inside of a quoted Graphviz label. */
void escape_dot(Buffer *out, Span text);

/* A whole cell. One that a spreadsheet would run as a formula gets an apostrophe in front. */
void escape_csv(Buffer *out, Span text);

/* A whole string with its quotes, losing nothing. It is safe inside an HTML script element. */
void escape_json(Buffer *out, Span text);

#endif
