#include "text/escape.h"

#include "text/utf8.h"

enum { ESCAPE = 0x1B };

typedef void AsciiEscaper(Buffer *out, char character);

static bool is_control(int32_t character)
{
    bool reorders_text = (character >= 0x202A && character <= 0x202E) ||
                         (character >= 0x2066 && character <= 0x2069);
    return (character >= 0 && character < ' ') || (character >= 0x7F && character <= 0x9F) ||
           character == 0x2028 || character == 0x2029 || character == 0xFFFE ||
           character == 0xFFFF || reorders_text;
}

/* Dropping only the ESC of "ESC [ 31 m" would leave the rest as litter. */
static size_t past_control_sequence(Span text, size_t at)
{
    if (at == text.size || text.data[at] != '[')
        return at;
    size_t end = at + 1;
    while (end < text.size && text.data[end] >= '0' && text.data[end] <= '?')
        end++;
    return end < text.size && text.data[end] >= '@' && text.data[end] <= '~' ? end + 1 : at;
}

/* Adds the plain form of `text`, with each of the ASCII characters `special` through `escape`. */
static void add_escaped(Buffer *out, Span text, const char *special, AsciiEscaper *escape)
{
    size_t copied = 0;
    for (size_t at = 0; at < text.size;) {
        size_t start = at;
        int32_t character = utf8_next(text, &at);
        bool control = is_control(character);
        if (!control && character != UTF8_INVALID &&
            (!escape || character >= 0x80 || !strchr(special, character)))
            continue;
        buffer_add(out, span_slice(text, copied, start));
        if (character == ESCAPE)
            at = past_control_sequence(text, at);
        else if (character == UTF8_INVALID)
            utf8_add(out, character);
        else if (!control)
            escape(out, (char)character);
        else if (utf8_is_space(character))
            buffer_add_char(out, ' ');
        copied = at;
    }
    buffer_add(out, span_from(text, copied));
}

void escape_plain(Buffer *out, Span text)
{
    add_escaped(out, text, "", NULL);
}

static void add_entity(Buffer *out, char character)
{
    const char *entity = character == '&'   ? "&amp;"
                         : character == '<' ? "&lt;"
                         : character == '>' ? "&gt;"
                         : character == '"' ? "&quot;"
                                            : "&#39;";
    buffer_add_text(out, entity);
}

static void add_backslashed(Buffer *out, char character)
{
    buffer_add(out, (Span){(char[]){'\\', character}, 2});
}

void escape_xml(Buffer *out, Span text)
{
    add_escaped(out, text, "&<>\"'", add_entity);
}

/* Not every Markdown dialect lets a backslash disarm HTML. */
static void add_for_markdown(Buffer *out, char character)
{
    (strchr("&<>", character) ? add_entity : add_backslashed)(out, character);
}

void escape_markdown(Buffer *out, Span text)
{
    /* At the start of a line, "- x" and "1. x" would begin a list. */
    size_t marker = 0;
    while (marker < text.size && text.data[marker] >= '0' && text.data[marker] <= '9')
        marker++;
    if (marker + 1 < text.size && text.data[marker + 1] == ' ' && text.data[marker] != '\0' &&
        strchr(marker ? ".)" : "-+", text.data[marker])) {
        buffer_add(out, span_slice(text, 0, marker));
        buffer_add_char(out, '\\');
        text = span_from(text, marker);
    }
    add_escaped(out, text, "\\`*_[]|#~$&<>", add_for_markdown);
}

/* Graphviz expands entities in ordinary labels too. */
static void add_for_dot(Buffer *out, char character)
{
    (character == '&' ? add_entity : add_backslashed)(out, character);
}

void escape_dot(Buffer *out, Span text)
{
    add_escaped(out, text, "\\\"&", add_for_dot);
}

static void add_doubled(Buffer *out, char character)
{
    buffer_add_repeated(out, character, 2);
}

static bool has_any(Span text, const char *bytes)
{
    for (; *bytes; bytes++) {
        if (text.size && memchr(text.data, *bytes, text.size))
            return true;
    }
    return false;
}

void escape_csv(Buffer *out, Span text)
{
    bool quoted = has_any(text, ",;\"");
    if (quoted)
        buffer_add_char(out, '"');
    size_t start = out->size;
    add_escaped(out, text, "\"", add_doubled);
    /* Judged on what was written, since a control code may have hidden the first character. */
    Span written = utf8_trim(span_from(buffer_span(out), start));
    if (written.size && strchr("=+-@", written.data[0]) && buffer_reserve(out, 1)) {
        memmove(out->data + start + 1, out->data + start, out->size++ - start);
        out->data[start] = '\'';
    }
    if (quoted)
        buffer_add_char(out, '"');
}

void escape_json(Buffer *out, Span text)
{
    buffer_add_char(out, '"');
    size_t copied = 0;
    for (size_t at = 0; at < text.size;) {
        size_t start = at;
        int32_t character = utf8_next(text, &at);
        bool backslashed = character == '"' || character == '\\';
        if (!backslashed && character != '<' && character != UTF8_INVALID && !is_control(character))
            continue;
        buffer_add(out, span_slice(text, copied, start));
        copied = at;
        if (backslashed)
            add_backslashed(out, (char)character);
        else if (character == '\n' || character == '\t')
            add_backslashed(out, character == '\n' ? 'n' : 't');
        else if (character == UTF8_INVALID)
            utf8_add(out, character);
        else
            buffer_printf(out, "\\u%04x", (unsigned)character);
    }
    buffer_add(out, span_from(text, copied));
    buffer_add_char(out, '"');
}
