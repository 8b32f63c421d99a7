#include "debate/import/script.h"

#include "debate/import/clean.h"
#include "debate/import/stamps.h"
#include "debate/words.h"

enum { MOST_LINE_NUMBER_DIGITS = 5 };

/* What most lines carry at their start. */
typedef struct {
    bool numbers; /* as in court records */
    bool times;
} Margin;

/* The number that is the first word of `line`, or 0. */
static size_t line_number(Span line)
{
    Span word = words_first(line);
    if (word.size > MOST_LINE_NUMBER_DIGITS || words_skip(word, U"0123456789").size > 0)
        return 0;
    size_t number = 0;
    for (size_t i = 0; i < word.size; i++)
        number = number * 10 + (size_t)(word.data[i] - '0');
    return number;
}

static Margin survey_margin(Span text)
{
    size_t lines = 0;
    size_t counted = 0;
    size_t timed = 0;
    for (size_t last = 0; text.size > 0;) {
        Span line = utf8_trim(span_take_until(&text, '\n'));
        if (line.size == 0)
            continue;
        size_t number = line_number(line);
        lines++;
        counted += number == last + 1;
        timed += stamp_size(line) > 0;
        last = number;
    }
    return (Margin){counted > 2 && counted * 2 > lines, timed > 1 && timed * 4 > lines};
}

void script_add_line(Buffer *script, Span line, Buffer *scratch)
{
    buffer_clear(scratch);
    clean_markup(scratch, line, true);
    script->failed |= scratch->failed;
    for (Span rest = buffer_span(scratch); rest.size > 0;) {
        size_t start = script->size;
        words_add_tidy(script, span_take_until(&rest, '\n'));
        if (script->size > start)
            buffer_add_char(script, '\n');
    }
}

/* A Markdown heading, or a rule such as "-----". */
static bool is_decoration(Span line)
{
    Span unmarked = words_skip(line, U"#");
    return (unmarked.size < line.size && char_at(unmarked, 0) == ' ') ||
           words_skip(line, U"-=*_ ").size == 0;
}

void script_add_text(Buffer *script, Span text)
{
    Margin margin = survey_margin(text);
    Buffer scratch = {0};
    while (text.size > 0) {
        Span line = utf8_trim(span_take_until(&text, '\n'));
        if (is_decoration(line)) {
            /* Numbered lines are often double-spaced. */
            buffer_add_text(script, margin.numbers ? "" : "\n");
            continue;
        }
        if (margin.numbers && line_number(line) > 0)
            words_take(&line);
        line = utf8_trim(line);
        if (margin.times || stamp_skip(line).size == 0)
            line = stamp_skip(line);
        script_add_line(script, line, &scratch);
    }
    buffer_free(&scratch);
}
