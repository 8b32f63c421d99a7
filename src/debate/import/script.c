#include "debate/import/script.h"

#include "base/array.h"
#include "debate/import/clean.h"
#include "debate/import/label.h"
#include "debate/import/stamps.h"
#include "debate/words.h"

enum {
    MOST_LINE_NUMBER_DIGITS = 5,
    TAB_WIDTH = 8,
    LEAST_CUE_INDENT = 15,
    LONGEST_TABBED_NAME = 40,
    RECENT_HEADINGS = 4
};

/* What most lines carry at their start. */
typedef struct {
    bool numbers; /* as in court records */
    bool times;
    bool tabbed_names;
    bool nicknames;       /* as in IRC logs */
    size_t name_level;    /* of the Markdown headings that name speakers; else 0 */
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

/* The name in "<ada> text", or empty. */
static Span nickname_of(Span line)
{
    Span word = words_first(line);
    if (char_at(word, 0) != '<' || !span_ends_with(word, SPAN(">")) ||
        span_ends_with(line, SPAN(">")))
        return SPAN("");
    Span name = words_bare(word);
    return words_listed(name, " b br div i li p u ") ? SPAN("") : name;
}

/* 2 for "## Title", and 0 for a line that is no Markdown heading. */
static size_t heading_level(Span line)
{
    Span unmarked = words_skip(line, U"#");
    return char_at(unmarked, 0) == ' ' ? line.size - unmarked.size : 0;
}

/* The name in "## Ada", or empty. */
static Span heading_name(Span line)
{
    size_t level = heading_level(line);
    Label label = level > 0 ? label_parse(utf8_trim(span_from(line, level))) : (Label){0};
    return label.shape >= SHAPE_NAME && label.text.size == 0
               ? words_skip(words_chop(label.name, U"*_"), U"*_")
               : SPAN("");
}

/* Headings are speakers if the same names keep coming back. */
static size_t survey_headings(Span text)
{
    Span recent[RECENT_HEADINGS] = {0};
    size_t names = 0;
    size_t returns = 0;
    while (text.size > 0) {
        Span line = utf8_trim(span_take_until(&text, '\n'));
        Span name = heading_name(line);
        if (name.size == 0)
            continue;
        for (size_t i = 0; i < RECENT_HEADINGS; i++) {
            if (span_equal(name, recent[i]) && ++returns > 1)
                return heading_level(line);
        }
        recent[names++ % RECENT_HEADINGS] = name;
    }
    return 0;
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
    size_t nicknamed = 0;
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
        nicknamed += nickname_of(stamp_skip(line)).size > 0;
        last = number;
    }
    return (Margin){counted > 2 && counted * 2 > lines,
                    timed > 1 && timed * 4 > lines,
                    tabbed > 1 && tabbed * 2 > lines,
                    nicknamed * 2 > lines,
                    survey_headings(text),
                    survey_screenplay(text, lines)};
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
    return heading_level(line) > 0 || words_skip(line, U"-=*_ ").size == 0;
}

/* A voice tag is the one label that is never doubted. */
static void add_voice(Buffer *script, Span name)
{
    buffer_add_text(script, "<v ");
    words_add_tidy(script, name);
    buffer_add_text(script, ">\n");
}

static void add_without_margin(Buffer *script, Span line, Margin margin, Buffer *scratch)
{
    if (margin.numbers && line_number(line) > 0)
        words_take(&line);
    line = utf8_trim(line);
    if (margin.times || stamp_skip(line).size == 0)
        line = utf8_trim(stamp_skip(line));
    if (margin.nicknames && nickname_of(line).size > 0) {
        add_voice(script, nickname_of(line));
        words_take(&line);
    }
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
        Span trimmed = utf8_trim(line);
        if (heading_level(trimmed) == margin.name_level && heading_name(trimmed).size > 0)
            add_voice(script, heading_name(trimmed));
        else if (!is_decoration(trimmed) && indent_of(line) >= margin.speech_indent)
            add_without_margin(script, trimmed, margin, &scratch);
        else if (!margin.numbers) /* numbered lines are often double-spaced */
            buffer_add_char(script, '\n');
    }
    buffer_free(&scratch);
}
