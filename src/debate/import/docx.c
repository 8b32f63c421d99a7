#include "debate/import/docx.h"

#include "formats/archive.h"
#include "formats/xml.h"
#include "text/fold.h"

static const char body_member[] = "word/document.xml";

static parlor_status close_element(void *context, const char *name, Span content)
{
    Buffer *text = context;
    if (strcmp(name, "t") == 0)
        fold_composed(text, content);
    else if (strcmp(name, "tab") == 0)
        buffer_add_char(text, '\t');
    else if (strcmp(name, "noBreakHyphen") == 0)
        buffer_add_char(text, '-');
    else if (strcmp(name, "br") == 0 || strcmp(name, "cr") == 0)
        buffer_add_char(text, '\n');
    else if (strcmp(name, "p") == 0)
        buffer_add_text(text, "\n\n");
    return PARLOR_OK;
}

static parlor_status read_body(Buffer *text, Archive *archive, size_t limit, parlor_error *error)
{
    const char *name = archive_find(archive, body_member);
    if (!name)
        return error_at(error, PARLOR_ERROR_INPUT, archive->name, 0, "this is not a Word document");
    Source body;
    parlor_status status = archive_open_member(archive, name, limit, &body, error);
    if (status == PARLOR_OK)
        status = xml_read(&body, (XmlHandler){.close = close_element, .context = text}, error);
    source_close(&body);
    return status == PARLOR_OK ? buffer_status(text, error) : status;
}

parlor_status docx_add_text(Buffer *text, Source *source, size_t limit, parlor_error *error)
{
    Archive archive;
    parlor_status status = archive_open(&archive, source, error);
    if (status == PARLOR_OK)
        status = read_body(text, &archive, limit, error);
    archive_close(&archive);
    return status;
}
