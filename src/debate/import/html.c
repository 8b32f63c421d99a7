#include "debate/import/html.h"

#include "debate/words.h"

static const char unspoken[] = " title style script noscript template nav footer ";
static const char blocks[] = " p div li tr dt blockquote pre section article h1 h2 h3 h4 h5 h6 ";

/* The "p" of "<p class=a>" or "</p>". */
static Span tag_name(Span tag)
{
    Span name = words_skip(span_from(tag, 1), U"/!");
    size_t size = 0;
    while (size < name.size && char_is_alphanumeric((unsigned char)name.data[size]))
        size++;
    return span_slice(name, 0, size);
}

bool html_detect(Span text)
{
    text = utf8_trim(text);
    return char_at(text, 0) == '<' &&
           words_listed(tag_name(text), " doctype html head meta body div p ");
}

/* What follows the tag or comment that `text` opens with. */
static Span skip_tag(Span text)
{
    Span closer = span_starts_with(text, SPAN("<!--")) ? SPAN("-->") : SPAN(">");
    const char *end = memmem(text.data, text.size, closer.data, closer.size);
    return span_from(text, end ? (size_t)(end - text.data) + closer.size : text.size);
}

/* From the tag that closes the element `name` on. */
static Span skip_content(Span text, Span name)
{
    while (text.size > 0 &&
           !(span_starts_with(text, SPAN("</")) && tag_name(text).size == name.size &&
             span_starts_caseless(tag_name(text), name)))
        text = span_from(text, 1);
    return text;
}

static void add_break(Buffer *out, Span name, bool opens)
{
    if (words_listed(name, blocks))
        buffer_add_text(out, "\n\n");
    else if (words_listed(name, " br dd "))
        buffer_add_char(out, '\n');
    else if (!opens && words_listed(name, " td th "))
        buffer_add_char(out, '\t');
    if (opens && words_listed(name, " h1 h2 h3 h4 h5 h6 ")) {
        buffer_add_repeated(out, '#', (size_t)(name.data[1] - '0'));
        buffer_add_char(out, ' ');
    }
}

void html_add_text(Buffer *out, Span page)
{
    while (page.size > 0) {
        int32_t next = page.data[0] == '<' ? char_at(page, 1) : 0;
        bool opens = next < 0x80 && char_is_letter(next);
        if (!opens && !char_is_in(next, U"/!?")) {
            buffer_add_char(out, page.data[0]);
            page = span_from(page, 1);
            continue;
        }
        Span name = tag_name(page);
        add_break(out, name, opens);
        page = skip_tag(page);
        if (opens && words_listed(name, unspoken))
            page = skip_content(page, name);
    }
}
