/* Getting the text out of a Word document, which is what most meeting tools export. */
#ifndef PARLOR_DEBATE_DOCX_H
#define PARLOR_DEBATE_DOCX_H

#include "base/source.h"

/* Appends the paragraphs, with an empty line after each, refusing more than `limit` bytes of XML.
 */
parlor_status docx_add_text(Buffer *text, Source *source, size_t limit, parlor_error *error);

#endif
