/* The text of a web page. */
#ifndef PARLOR_DEBATE_HTML_H
#define PARLOR_DEBATE_HTML_H

#include "base/buffer.h"

/* Whether `text` opens as a page, or a part of one, does. */
bool html_detect(Span text);

/* Appends what a browser would show, with headings marked as in Markdown. Entities stay. */
void html_add_text(Buffer *out, Span page);

#endif
