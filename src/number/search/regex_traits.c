#include "number/search/regex_traits.h"

#include "text/utf8.h"

static bool contains(Span pattern, const char *text)
{
    return memmem(pattern.data, pattern.size, text, strlen(text)) != NULL;
}

static bool starts_with_one_of(Span text, const char *bytes)
{
    return text.size > 0 && text.data[0] && strchr(bytes, text.data[0]);
}

/* `rest` follows a backslash. A digit or a dash after the letter may make an octal or a range. */
static bool escape_stays_in_line(Span rest)
{
    if (starts_with_one_of(rest, "b123456789"))
        return !starts_with_one_of(span_from(rest, 1), "-0123456789");
    return starts_with_one_of(rest, "dwhSBK !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~");
}

static bool stays_in_line(Span pattern)
{
    for (size_t i = 0; i < pattern.size; i++) {
        Span rest = span_from(pattern, i);
        if ((unsigned char)rest.data[0] < ' ')
            return false;
        if (span_starts_with(rest, SPAN("(?")) && !starts_with_one_of(span_from(rest, 2), ":=!<>|"))
            return false;
        if (rest.data[0] == '\\' && !escape_stays_in_line(span_from(pattern, ++i)))
            return false;
    }
    return !contains(pattern, "[^") && !contains(pattern, "[:") && !contains(pattern, "(*");
}

size_t regex_find_unsplittable(Span pattern)
{
    bool quoted = false;
    for (size_t i = 0; i < pattern.size; i++) {
        Span rest = span_from(pattern, i);
        if (quoted) {
            quoted = !span_starts_with(rest, SPAN("\\E"));
        } else if (span_starts_with(rest, SPAN("\\G")) ||
                   span_starts_with(rest, SPAN("(*COMMIT"))) {
            return i;
        } else if (rest.data[0] == '\\') {
            quoted = span_starts_with(rest, SPAN("\\Q"));
            i++;
        }
    }
    return pattern.size;
}

RegexTraits regex_traits(Span pattern)
{
    bool has_verbs = contains(pattern, "(*");
    return (RegexTraits){
        .stays_in_line = stays_in_line(pattern),
        .ignores_start = !has_verbs,
        .suits_ascii = utf8_is_ascii(pattern) && !has_verbs && !contains(pattern, "[:"),
    };
}
