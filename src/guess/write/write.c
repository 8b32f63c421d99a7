#include "guess/write/writer.h"

static parlor_status write_as(Writer *writer, parlor_key_format format)
{
    switch (format) {
    case PARLOR_KEY_TEXT:
        return write_text(writer);
    case PARLOR_KEY_MARKDOWN:
        return write_document(writer, DOCUMENT_MARKDOWN);
    case PARLOR_KEY_JSON:
        return write_json(writer);
    case PARLOR_KEY_DOT:
        return write_dot(writer);
    case PARLOR_KEY_HTML:
        return write_html(writer);
    case PARLOR_KEY_DOCX:
        return write_document(writer, DOCUMENT_DOCX);
    }
    return error_set(writer->error, PARLOR_ERROR_ARGUMENT, "no format has the number %d",
                     (int)format);
}

parlor_status key_write(const Key *key, parlor_key_format format, Output *output,
                        parlor_error *error)
{
    Writer writer = {key, output, &output->text, .error = error};
    parlor_status status = write_as(&writer, format);
    if (status == PARLOR_OK)
        status = buffer_status(&writer.phrase, error);
    buffer_free(&writer.phrase);
    return status;
}

parlor_status parlor_key_write(const parlor_key *key, parlor_key_format format, const char *path,
                               parlor_error *error)
{
    Output output;
    parlor_status status = output_open(&output, path, error);
    if (status == PARLOR_OK)
        status = key_write(key, format, &output, error);
    return output_close(&output, status, error);
}
