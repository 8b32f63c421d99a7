/* One line cannot show whether "Education:" is a speaker; the whole file can. The first pass counts
 * the possible labels by name and by style. The second accepts those in the file's own style, and
 * asks more of a label that comes only once: the shape of a name, at the start of a sentence.
 * If the accepted labels do not amount to a dialogue, the file is prose. */
#include "debate/import/dialogue.h"

#include "base/path.h"
#include "debate/import/abbreviations.h"
#include "debate/import/label.h"
#include "debate/import/stamps.h"
#include "debate/words.h"
#include "text/fold.h"
#include "text/plural.h"

enum { MOST_HEADLINE_WORDS = 7 };

typedef struct {
    Span text;
    Label label;
    size_t number;     /* from 1, not counting blank lines */
    bool gap;          /* a blank line came before it */
    bool mid_sentence; /* the line before it was left unfinished */
} Line;

typedef struct {
    Span rest;
    Line line;
} Reader;

typedef struct {
    size_t lines;
    size_t names;
    size_t recurring;   /* names that come twice or more */
    size_t capitals;    /* lines with a label in capitals */
    size_t lower;       /* lines with a label in lower case */
    size_t lower_texts; /* lines whose speech starts in lower case */
    size_t after_gaps;
} Tally;

/* How one name is used. */
typedef struct {
    uint32_t count;
    uint32_t sided; /* how often it has a side in brackets */
    Span first_side;
    bool changes_side;
} Use;

typedef struct {
    Interner names; /* folded, each behind the number of its style */
    ARRAY(Use) uses;
    Buffer key;
    size_t lines;
    size_t fresh_lines; /* those that are not in mid-sentence */
    size_t bare_lines;  /* those after the first colon label that have none */
    Tally styles[STYLE_COUNT];
    LabelStyle usual;
} Census;

static bool is_unfinished(Span line)
{
    int32_t ending = char_before(line, line.size);
    if (ending == '.')
        return abbreviation_kind(words_chop(words_last(line), U".")) == ABBREVIATION_LEADING;
    return ending == ',' || (char_is_letter(ending) && !char_is_unspaced(ending));
}

static bool next_line(Reader *reader)
{
    Line last = reader->line;
    Line line = {.number = last.number + 1};
    while (line.text.size == 0 && reader->rest.size > 0) {
        line.text = span_take_until(&reader->rest, '\n');
        line.gap |= line.text.size == 0;
    }
    if (line.text.size == 0)
        return false;
    line.mid_sentence = !line.gap && last.label.style != STYLE_ALONE && is_unfinished(last.text);
    line.label = label_parse(line.text);
    reader->line = line;
    return true;
}

static Span key_of(Census *census, Label label)
{
    buffer_clear(&census->key);
    buffer_add_char(&census->key, (char)('0' + label.style));
    fold_case(&census->key, label.name);
    return buffer_span(&census->key);
}

/* Wrapped prose is full of lines that start "America. We" or "Europe - and". */
static bool is_candidate(Line line)
{
    LabelStyle style = line.label.style;
    if (style == STYLE_NONE || style == STYLE_VOICE || style == STYLE_COLON)
        return style != STYLE_NONE && line.label.shape > SHAPE_PHRASE;
    if (style == STYLE_TIMED || style == STYLE_BRACKET || style == STYLE_NUMBERED)
        return line.label.shape >= SHAPE_LOWER;
    return line.label.shape >= SHAPE_NAME && (style == STYLE_ALONE || !line.mid_sentence);
}

static void count_use(Use *use, Span side)
{
    if (use->count++ == 0)
        use->first_side = side;
    use->sided += side.size > 0;
    use->changes_side |= !span_equal(side, use->first_side);
}

static bool count_line(Census *census, Line line)
{
    census->lines++;
    census->fresh_lines += !line.mid_sentence;
    census->bare_lines += census->styles[STYLE_COLON].lines > 0 && line.label.style != STYLE_COLON;
    if (!is_candidate(line))
        return true;
    uint32_t name = interner_add(&census->names, key_of(census, line.label));
    if (name == INTERNER_NONE ||
        (name == census->uses.count && !ARRAY_PUSH(&census->uses, (Use){0})))
        return false;
    count_use(&census->uses.items[name], line.label.side);
    uint32_t count = census->uses.items[name].count;
    Tally *tally = &census->styles[line.label.style];
    tally->lines++;
    tally->names += count == 1;
    tally->recurring += count == 2;
    tally->capitals += line.label.shape == SHAPE_CAPITALS;
    tally->lower += line.label.shape == SHAPE_LOWER;
    tally->after_gaps += line.gap || line.number == 1;
    tally->lower_texts += char_is_lower(char_at(line.label.text, 0));
    return true;
}

static bool is_credible(const Census *census, LabelStyle style)
{
    Tally tally = census->styles[style];
    bool frequent = tally.lines * 4 >= census->fresh_lines;
    bool in_capitals = tally.capitals * 2 > tally.lines;
    switch (style) {
    case STYLE_VOICE:
    case STYLE_COLON:
        return true;
    case STYLE_TIMED:
        return tally.recurring > 0 || frequent;
    case STYLE_NUMBERED:
        return tally.recurring > 1;
    case STYLE_STOP:
        if (in_capitals && frequent && tally.names >= 2)
            return true;
        break;
    default:
        break;
    }
    return tally.recurring >= (in_capitals && frequent ? 1 : 2) && tally.names >= 2 &&
           (in_capitals || frequent);
}

static parlor_status take_census(Census *census, Span text, parlor_error *error)
{
    for (Reader reader = {text}; next_line(&reader);) {
        if (!count_line(census, reader.line))
            return error_memory(error);
    }
    for (LabelStyle style = STYLE_VOICE; style < STYLE_COUNT; style++) {
        if (census->styles[style].lines > census->styles[census->usual].lines &&
            is_credible(census, style))
            census->usual = style;
    }
    return buffer_status(&census->key, error);
}

/* As in "Democracy: A Speech". */
static bool is_headline(Line line)
{
    Span text = line.label.text;
    return line.number == 1 && words_count(text) > 1 && words_count(text) <= MOST_HEADLINE_WORDS &&
           line.label.shape <= SHAPE_NAME && char_is_upper(char_at(words_last(text), 0)) &&
           !words_end_sentence(text);
}

/* How a label differs from most of the file's others. */
typedef struct {
    bool name;  /* they are in capitals */
    bool text;  /* they go on with a capital */
    bool place; /* they follow a blank line */
} Oddities;

static Oddities oddities_of(Tally tally, Line line)
{
    return (Oddities){
        .name = line.label.shape != SHAPE_CAPITALS && tally.capitals > 2 &&
                tally.capitals * 4 >= tally.lines * 3,
        .text = char_is_lower(char_at(line.label.text, 0)) && tally.lower_texts * 2 <= tally.lines,
        .place = !line.gap && tally.after_gaps * 3 >= tally.lines * 2,
    };
}

static bool is_colon_label(const Census *census, Line line, uint32_t count)
{
    Tally tally = census->styles[STYLE_COLON];
    Oddities odd = oddities_of(tally, line);
    bool usual = census->usual == STYLE_COLON;
    bool on_most_lines = tally.lines * 10 >= census->lines * 7;
    bool wrapped = line.mid_sentence && !on_most_lines;
    if (count == 1 && is_headline(line))
        return false;
    switch (line.label.shape) {
    case SHAPE_LOOSE:
        return usual && !wrapped && count > 2;
    case SHAPE_LOWER:
        return usual && !wrapped && (count > 1 || (on_most_lines && tally.lower * 2 > tally.lines));
    case SHAPE_NAME:
        if (count > 1)
            return (usual || count > 2) && !(wrapped && (odd.name || odd.text || odd.place));
        return usual && !(wrapped && line.label.text.size > 0) && !odd.text &&
               !(odd.name && words_count(line.label.name) == 1);
    default:
        return !(wrapped && (odd.name || odd.text || (odd.place && count == 1)));
    }
}

/* Where each turn is one line, even "man in the back row:" starts a turn. */
static bool is_description(const Census *census, Label label)
{
    return label.style == STYLE_COLON && label.shape < SHAPE_NAME && census->bare_lines == 0 &&
           census->styles[STYLE_COLON].recurring > 1 && char_is_upper(char_at(label.text, 0)) &&
           !words_is_function_word(words_first(label.name));
}

static Use use_of(Census *census, Line line)
{
    uint32_t name = is_candidate(line) ? interner_find(&census->names, key_of(census, line.label))
                                       : INTERNER_NONE;
    return name == INTERNER_NONE ? (Use){0} : census->uses.items[name];
}

/* A name that always has a side, and not always the same, is several people's. */
static Span speaker_of(Census *census, Line line)
{
    Label label = line.label;
    Use use = label.side.size > 0 ? use_of(census, line) : (Use){0};
    if (use.changes_side && use.sided == use.count)
        label.name.size = (size_t)(label.side.data - label.name.data) + label.side.size;
    return label.name;
}

/* How often the line's label comes in the file; 0 if it is not accepted as a label. */
static uint32_t label_count(Census *census, Line line)
{
    Label label = line.label;
    uint32_t count = use_of(census, line).count;
    if (line.number > 1 && is_description(census, label))
        return count ? count : 1;
    if (count == 0)
        return 0;
    Tally tally = census->styles[label.style];
    bool capitals = label.shape == SHAPE_CAPITALS;
    bool accepted;
    if (label.style == STYLE_VOICE || label.style == STYLE_COLON)
        accepted = label.style == STYLE_VOICE || is_colon_label(census, line, count);
    else if (label.style != census->usual)
        accepted = label.style == STYLE_STOP && capitals && count > 1 && tally.recurring > 1;
    else if (label.style == STYLE_TIMED || label.style == STYLE_BRACKET ||
             label.style == STYLE_NUMBERED)
        accepted = true;
    else if (tally.capitals * 2 > tally.lines)
        accepted = capitals && (count > 1 || !line.mid_sentence);
    else
        accepted = count > 1 || (label.shape >= SHAPE_ROLE && !line.mid_sentence);
    return accepted ? count : 0;
}

static bool is_dialogue(Census *census, Dialogue dialogue)
{
    size_t labels = 0;
    size_t recurring = 0;
    Line first = {0};
    for (Reader reader = {dialogue.text}; next_line(&reader);) {
        uint32_t count = label_count(census, reader.line);
        if (count > 0 && labels++ == 0)
            first = reader.line;
        recurring += count > 1;
    }
    if (labels == 0 || first.number == 1 || first.label.style == STYLE_VOICE)
        return labels > 0;
    size_t preamble = (size_t)(first.text.data - dialogue.text.data);
    if (recurring > 1 && census->styles[census->usual].recurring > 1)
        return true;
    return labels > 1 && preamble < dialogue.text.size / 2 &&
           labels * (recurring ? 10 : 3) >= census->fresh_lines;
}

/* A line's speech, without the dash or time that some put before it. */
static Span speech_of(Line line, bool from_captions)
{
    Span text = from_captions ? words_skip(line.text, U"-– ") : line.text;
    return stamp_is_certain(text) ? stamp_skip(text) : text;
}

static parlor_status read_turns(Transcript *transcript, Census *census, Dialogue dialogue,
                                const parlor_observer *observer, parlor_error *error)
{
    size_t skipped = 0;
    bool begun = false;
    bool gap = false;
    for (Reader reader = {dialogue.text}; next_line(&reader);) {
        Line line = reader.line;
        Span speech = speech_of(line, dialogue.from_captions);
        gap |= line.gap;
        if (label_count(census, line) > 0) {
            TRY(transcript_set_speaker(transcript, speaker_of(census, line), true, error));
            speech = line.label.text;
            gap = !dialogue.from_captions;
            begun = true;
        } else if (!begun || (!line.mid_sentence && label_is_furniture(line.text))) {
            skipped += !begun;
            continue;
        }
        TRY(transcript_add_line(transcript, speech, gap, error));
        gap &= speech.size == 0;
    }
    if (skipped > 0)
        observer_notice(observer, dialogue.path, 0, "skipped %zu line%s before the first speaker",
                        skipped, plural(skipped));
    return buffer_status(&census->key, error);
}

/* "speeches/ada_byron.txt" is "ada byron", or `by_folder` "speeches". */
static void add_name_of_file(Buffer *name, const char *path, bool by_folder)
{
    Span folder = SPAN("");
    for (Span above = {path, strlen(path) - path_file_name(path).size}; above.size > 0;)
        folder = span_take_until(&above, '/');
    Span chosen = by_folder && words_bare(folder).size > 0 ? folder : path_stem(path);
    for (size_t i = 0; i < chosen.size; i++)
        buffer_add_char(name, (char)(chosen.data[i] == '_' ? ' ' : chosen.data[i]));
}

static parlor_status read_prose(Transcript *transcript, Dialogue dialogue, Buffer *name,
                                parlor_error *error)
{
    buffer_clear(name);
    add_name_of_file(name, dialogue.path, transcript->files_share_name);
    TRY(buffer_status(name, error));
    TRY(transcript_set_speaker(transcript, buffer_span(name), false, error));
    for (Reader reader = {dialogue.text}; next_line(&reader);) {
        Span speech = speech_of(reader.line, dialogue.from_captions);
        TRY(transcript_add_line(transcript, speech, reader.line.gap, error));
    }
    return PARLOR_OK;
}

parlor_status dialogue_read(Transcript *transcript, Dialogue dialogue,
                            const parlor_observer *observer, parlor_error *error)
{
    Census census = {0};
    parlor_status status = take_census(&census, dialogue.text, error);
    if (status == PARLOR_OK && is_dialogue(&census, dialogue))
        status = read_turns(transcript, &census, dialogue, observer, error);
    else if (status == PARLOR_OK)
        status = read_prose(transcript, dialogue, &census.key, error);
    interner_free(&census.names);
    free(census.uses.items);
    buffer_free(&census.key);
    return status;
}
