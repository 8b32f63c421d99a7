/* Live and automatic captions open each cue with the end of the one before. People also repeat
 * themselves, so such overlaps are cut only in a file where a good share of the cues have one. */
#include "debate/import/captions.h"

#include "base/array.h"
#include "debate/import/script.h"
#include "debate/import/stamps.h"
#include "debate/words.h"

enum { LINES_TO_DETECT = 100, LONGEST_OVERLAP = 600, SHORTEST_PARTIAL_OVERLAP = 2 };

typedef struct {
    Span rest; /* from just past the timing line of the coming cue */
    Buffer cue;
    Buffer last_cue;
    Buffer scratch;
} Cues;

bool captions_detect(Span text)
{
    if (span_starts_with(utf8_trim(text), SPAN("WEBVTT")))
        return true;
    for (size_t i = 0; i < LINES_TO_DETECT && text.size > 0; i++) {
        if (stamp_is_cue_timing(span_take_until(&text, '\n')))
            return true;
    }
    return false;
}

static void rewind_cues(Cues *cues, Span text)
{
    bool found = false;
    while (!found && text.size > 0)
        found = stamp_is_cue_timing(span_take_until(&text, '\n'));
    cues->rest = text;
    buffer_clear(&cues->cue);
}

/* A cue's number or name stands right above its times. */
static bool is_identifier(Span line, Span rest, bool after_blank)
{
    return (after_blank || words_skip(line, U"0123456789").size == 0) &&
           stamp_is_cue_timing(span_take_until(&rest, '\n'));
}

static bool next_cue(Cues *cues)
{
    if (cues->cue.size > 0) {
        Buffer spare = cues->last_cue;
        cues->last_cue = cues->cue;
        cues->cue = spare;
    }
    buffer_clear(&cues->cue);
    if (cues->rest.size == 0)
        return false;
    bool after_blank = false;
    bool in_comment = false;
    while (cues->rest.size > 0) {
        Span raw = span_take_until(&cues->rest, '\n');
        Span line = utf8_trim(raw);
        if (stamp_is_cue_timing(line))
            break;
        in_comment |= after_blank && words_listed(words_first(line), " note style region ") &&
                      words_count_chars(words_first(line), char_is_lower) == 0;
        if (!in_comment && !is_identifier(line, cues->rest, after_blank))
            script_add_line(&cues->cue, line, &cues->scratch);
        after_blank = raw.size == 0 || (line.size == 0 && cues->cue.size > 0);
    }
    return true;
}

static bool is_break(char byte)
{
    return byte == ' ' || byte == '\n';
}

/* Whether `text` opens with `tail`, wherever the lines break. `tail` ends with a line break, which
 * in a script without spaces need not be there. */
static bool opens_with(Span text, Span tail)
{
    if (tail.size == 0 || tail.size > text.size)
        return false;
    for (size_t i = 0; i + 1 < tail.size; i++) {
        if (text.data[i] != tail.data[i] && !(is_break(text.data[i]) && is_break(tail.data[i])))
            return false;
    }
    return is_break(text.data[tail.size - 1]) || char_is_unspaced(char_at(text, tail.size - 1));
}

/* How much of the start of the cue repeats the end of the last one. */
static size_t overlap(const Cues *cues)
{
    Span last = buffer_span(&cues->last_cue);
    Span cue = buffer_span(&cues->cue);
    for (size_t at = last.size - size_min(last.size, LONGEST_OVERLAP); at < last.size; at++) {
        Span tail = span_from(last, at);
        bool whole_lines = at == 0 || last.data[at - 1] == '\n';
        if ((whole_lines || last.data[at - 1] == ' ') && opens_with(cue, tail))
            return whole_lines || words_count(tail) >= SHORTEST_PARTIAL_OVERLAP ? tail.size - 1 : 0;
    }
    return 0;
}

static bool cues_roll(Cues *cues, Span text)
{
    size_t count = 0;
    size_t overlapping = 0;
    for (rewind_cues(cues, text); next_cue(cues);) {
        count += cues->cue.size > 0;
        overlapping += overlap(cues) > 0;
    }
    buffer_clear(&cues->last_cue);
    return overlapping > 1 && overlapping * 4 >= count;
}

void captions_add_text(Buffer *script, Span text)
{
    Cues cues = {0};
    bool rolling = cues_roll(&cues, text);
    for (rewind_cues(&cues, text); next_cue(&cues);) {
        Span fresh = span_from(buffer_span(&cues.cue), rolling ? overlap(&cues) : 0);
        buffer_add(script, words_skip(fresh, U" \n"));
    }
    script->failed |= cues.cue.failed || cues.last_cue.failed;
    buffer_free(&cues.cue);
    buffer_free(&cues.last_cue);
    buffer_free(&cues.scratch);
}
