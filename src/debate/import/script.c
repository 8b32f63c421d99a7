#include "debate/import/script.h"

#include "base/array.h"
#include "debate/import/clean.h"
#include "debate/import/stamps.h"
#include "debate/words.h"

enum {
    MOST_LINE_NUMBER_DIGITS = 5,
    TAB_WIDTH = 8,
    LEAST_CUE_INDENT = 15,
    LONGEST_TABBED_NAME = 40
};

/* What most lines carry at their start. */
typedef struct {
    bool numbers; /* as in court records */
    bool times;
    bool tabbed_names;
    size_t speech_indent; /* of a screenplay, where what is indented less is action; else 0 */
} Margin;

static size_t indent_of(Span line)
{
    size_t indent = 0;
    for (size_t i = 0; i < line.size && (line.data[i] == ' ' || line.data[i] == '\t'); i++)
        indent += line.data[i] == '\t' ? TAB_WIDTH : 1;
    return indent;
}

/* The size of the name in "Ada<tab>text", or 0. */
static size_t tabbed_name_size(Span line)
{
    Span name = span_take_until(&line, '\t');
    bool fits = line.size > 0 && name.size <= LONGEST_TABBED_NAME && !stamp_size(line) &&
                char_is_letter(char_at(name, 0)) &&
                char_is_alphanumeric(char_before(name, name.size));
    return fits ? name.size : 0;
}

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

/* In a screenplay each speech stands below a name in capitals that is indented further. */
static size_t survey_screenplay(Span text, size_t lines)
{
    size_t cues = 0;
    size_t least = SIZE_MAX;
    for (size_t cue_indent = 0; text.size > 0;) {
        Span line = span_take_until(&text, '\n');
        size_t indent = indent_of(line);
        if (indent < cue_indent && utf8_trim(line).size > 0) {
            cues++;
            least = size_min(least, indent);
        }
        bool cue = indent >= LEAST_CUE_INDENT && words_count_chars(line, char_is_lower) == 0 &&
                   words_count_chars(line, char_is_upper) > 1;
        cue_indent = cue ? indent : 0;
    }
    return cues > 2 && cues * 10 > lines ? least : 0;
}

static Margin survey_margin(Span text)
{
    size_t lines = 0;
    size_t counted = 0;
    size_t timed = 0;
    size_t tabbed = 0;
    size_t last = 0;
    for (Span rest = text; rest.size > 0;) {
        Span line = utf8_trim(span_take_until(&rest, '\n'));
        if (line.size == 0)
            continue;
        size_t number = line_number(line);
        lines++;
        counted += number == last + 1;
        timed += stamp_size(line) > 0;
        tabbed += tabbed_name_size(utf8_trim(stamp_skip(line))) > 0;
        last = number;
    }
    return (Margin){counted > 2 && counted * 2 > lines, timed > 1 && timed * 4 > lines,
                    tabbed > 1 && tabbed * 2 > lines, survey_screenplay(text, lines)};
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

static void add_without_margin(Buffer *script, Span line, Margin margin, Buffer *scratch)
{
    if (margin.numbers && line_number(line) > 0)
        words_take(&line);
    line = utf8_trim(line);
    if (margin.times || stamp_skip(line).size == 0)
        line = utf8_trim(stamp_skip(line));
    size_t name_size = margin.tabbed_names ? tabbed_name_size(line) : 0;
    if (name_size > 0) {
        words_add_tidy(script, span_slice(line, 0, name_size));
        buffer_add_text(script, ":\n");
    }
    script_add_line(script, span_from(line, name_size), scratch);
}

void script_add_text(Buffer *script, Span text)
{
    Margin margin = survey_margin(text);
    Buffer scratch = {0};
    while (text.size > 0) {
        Span line = span_take_until(&text, '\n');
        if (!is_decoration(utf8_trim(line)) && indent_of(line) >= margin.speech_indent)
            add_without_margin(script, utf8_trim(line), margin, &scratch);
        else if (!margin.numbers) /* numbered lines are often double-spaced */
            buffer_add_char(script, '\n');
    }
    buffer_free(&scratch);
}
