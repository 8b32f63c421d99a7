#include "debate/import/label.h"

#include "base/array.h"
#include "debate/import/abbreviations.h"
#include "debate/import/clean.h"
#include "debate/import/stamps.h"
#include "debate/words.h"

enum { LONGEST_LABEL = 160, MOST_NAME_WORDS = 8, MOST_UNCERTAIN_WORDS = 3, MOST_IDEOGRAPHS = 4 };

static const char titles[] =
    " mr mrs ms miss mx dr doctor prof professor sen senator gov governor rep representative "
    "congressman congresswoman pres president vice former secretary sec mayor judge justice chief "
    "gen general rev hon rt sir madam chairman chairwoman chair m mme mlle herr frau sr sra the ";

static const char roles[] = " moderator announcer narrator host interviewer speaker audience voice "
                            "unidentified unknown reporter caller guest witness operator q a ";

static const char particles[] = " of the and for de del della di da du des la le van von der den "
                                "bin ibn al el y ";

/* Words that say where somebody is. */
static const char placings[] = " a an at behind from in near on with ";

/* Words that stand before a colon in ordinary writing, or head a transcript's front matter. */
static const char not_names[] =
    " note notes nb ps p.s remember look listen imagine consider example warning caution reminder "
    "update edit correction fact facts problem solution result reason conclusion summary first "
    "second third fourth finally lastly next again also plus however well yes no ok okay oh now so "
    "one two three four five step point rule lesson tip number item option source sources date "
    "time title location place venue subject topic re cc duration language kind participants "
    "attendees speakers moderators present agenda transcript keywords copyright url link http "
    "https chapter part section act scene page figure table thanks sorry right sure hello hi "
    "sir madam friends folks gentlemen ";

bool label_is_title(Span word)
{
    return words_listed(words_chop(word, U"."), titles);
}

/* "NIXON" and "McCAIN". */
static bool is_in_capitals(Span word)
{
    return words_count_chars(word, char_is_upper) > 2 * words_count_chars(word, char_is_lower);
}

static bool ends_with_real_stop(Span word)
{
    if (!span_ends_with(word, SPAN(".")))
        return false;
    Abbreviation kind = abbreviation_kind(span_slice(word, 0, word.size - 1));
    return !label_is_title(word) && (kind == ABBREVIATION_NONE || kind == ABBREVIATION_NUMBERING);
}

/* What one word allows the whole name to be. */
static LabelShape shape_of_word(Span word, bool last)
{
    Span bare = words_bare(word);
    int32_t first = char_at(bare, 0);
    if ((!last && ends_with_real_stop(word)) || char_is_in(char_before(word, word.size), U"?!;。"))
        return SHAPE_NONE;
    if (words_listed(bare, particles) && !last)
        return SHAPE_NAME;
    if (char_is_lower(first) && bare.size > 1 && words_listed(bare, placings) && !last)
        return SHAPE_PHRASE;
    if (words_is_function_word(bare) && bare.size > 1 && !words_listed(bare, " will may "))
        return char_is_lower(first) ? SHAPE_NONE : SHAPE_LOOSE;
    if (char_is_lower(first) && words_count_chars(bare, char_is_upper) == 0)
        return SHAPE_LOOSE;
    return words_count_chars(bare, char_is_unspaced) > MOST_IDEOGRAPHS ? SHAPE_LOOSE : SHAPE_NAME;
}

/* "Note" and "Step 2", but not "First Citizen". */
static bool is_stock_phrase(Span name)
{
    Span first = words_bare(words_take(&name));
    Span second = words_bare(words_take(&name));
    return words_listed(first, not_names) &&
           (words_skip(second, U"0123456789IVX").size == 0 || words_listed(second, not_names));
}

static LabelShape shape_of(Span name)
{
    size_t words = 0;
    bool capitals = false;
    LabelShape shape = SHAPE_NAME;
    for (Span rest = name, word; (word = words_take(&rest)).size > 0; words++) {
        LabelShape allowed = shape_of_word(word, rest.size == 0);
        shape = allowed < shape ? allowed : shape;
        capitals |= is_in_capitals(word) && words_bare(word).size > 1;
    }
    if (shape == SHAPE_NONE || words > MOST_NAME_WORDS || is_stock_phrase(name) ||
        words_count_chars(name, char_is_letter) == 0 || char_is_in(char_at(name, 0), U"\"“«„"))
        return SHAPE_NONE;
    Span first = words_first(name);
    bool has_upper = words_count_chars(name, char_is_upper) > 0;
    bool has_lower = words_count_chars(name, char_is_lower) > 0;
    bool titled = words > 1 && label_is_title(first) && !span_is_keyword(first, "the");
    if (shape == SHAPE_NAME &&
        (is_in_capitals(name) || (capitals && (titled || span_is_keyword(first, "the")))))
        return SHAPE_CAPITALS;
    if (words == 1 && char_is_digit(char_before(name, name.size)))
        return SHAPE_ROLE;
    if (words_listed(first, roles) && (first.size > 1 || words == 1) && has_upper)
        return SHAPE_ROLE;
    if (shape == SHAPE_NAME && (has_upper || words <= MOST_UNCERTAIN_WORDS))
        return titled ? SHAPE_ROLE : SHAPE_NAME;
    if (words > MOST_UNCERTAIN_WORDS || shape == SHAPE_PHRASE)
        return SHAPE_PHRASE;
    return has_lower && !has_upper ? SHAPE_LOWER : SHAPE_LOOSE;
}

/* "JO KING, NEWS ANCHOR" and a chat's "From Jo King to Everyone" are Jo King, but "King, Jo" stays
 * whole. */
static Span name_proper(Span name)
{
    Span from = SPAN("From ");
    Span to = SPAN(" to Everyone");
    if (name.size > from.size + to.size && span_starts_with(name, from) && span_ends_with(name, to))
        return span_slice(name, from.size, name.size - to.size);
    Span rest = name;
    Span before_comma = span_take_until(&rest, ',');
    if (words_count(before_comma) > 1 && shape_of(before_comma) >= SHAPE_NAME &&
        shape_of(utf8_trim(rest)) >= SHAPE_NAME)
        return before_comma;
    return name;
}

static Label make_label(LabelStyle style, Span name, Span text)
{
    name = name_proper(words_chop(name, U" ,-–—|"));
    text = words_skip(text, U" ");
    Span untimed = stamp_skip(text);
    if (stamp_is_certain(text) || !char_is_lower(char_at(untimed, 0)))
        text = untimed;
    LabelShape shape = shape_of(name);
    bool possible = shape >= (style == STYLE_COLON ? SHAPE_PHRASE : SHAPE_LOOSE);
    return (Label){possible ? style : STYLE_NONE, shape, name, text};
}

static Label parse_voice(Span line)
{
    Span tag = span_take_until(&line, '>');
    words_take(&tag);
    Span name = utf8_trim(tag);
    return (Label){name.size ? STYLE_VOICE : STYLE_NONE, SHAPE_NAME, name, utf8_trim(line)};
}

static Label parse_bracket(Span line)
{
    Span rest = span_from(line, 1);
    Span name = span_take_until(&rest, ']');
    if (name.size + 1 == line.size || name.size > LONGEST_LABEL || clean_is_stage_note(name))
        return (Label){0};
    bool colon = char_at(rest, 0) == ':' || span_ends_with(name, SPAN(":"));
    return make_label(colon ? STYLE_COLON : STYLE_BRACKET, words_chop(name, U":"),
                      words_skip(rest, U":"));
}

/* Skips the times and bracketed remarks after a name. */
static Span skip_qualifiers(Span text, bool *timed)
{
    for (;;) {
        text = words_skip(text, U" ");
        size_t size = stamp_size(text);
        *timed |= size > 0;
        if (size == 0 && char_is_in(char_at(text, 0), U"([")) {
            const char *closer = memchr(text.data, text.data[0] == '(' ? ')' : ']',
                                        size_min(text.size, LONGEST_LABEL));
            size = closer ? (size_t)(closer - text.data) + 1 : 0;
        }
        if (size == 0)
            return text;
        text = span_from(text, size);
    }
}

/* Skips the ", NEWS ANCHOR" of "JO KING (voice-over), NEWS ANCHOR:". */
static Span skip_office(Span text)
{
    const char *colon = memchr(text.data, ':', size_min(text.size, LONGEST_LABEL));
    if (!colon || text.data[0] != ',')
        return text;
    size_t end = (size_t)(colon - text.data);
    return shape_of(utf8_trim(span_slice(text, 1, end))) >= SHAPE_NAME ? span_from(text, end)
                                                                       : text;
}

/* Adds the first of the `qualifiers`, if it could tell two bearers of the name apart. */
static Label with_side(Label label, Span qualifiers)
{
    Span rest = qualifiers;
    Span inside = span_take_until(&rest, char_at(rest, 0) == '[' ? ']' : ')');
    if (char_is_upper(char_at(inside, 1)) && !memchr(inside.data, ':', inside.size) &&
        !clean_is_stage_note(inside))
        label.side = span_slice(qualifiers, 0, qualifiers.size - rest.size);
    return label;
}

/* name qualifier* office? ( ':' text | end ) */
static Label parse_heading(Span line)
{
    size_t end = 0;
    while (end < line.size && !char_is_in(char_at(line, end), U":：([") &&
           !(char_before(line, end) == ' ' && stamp_size(span_from(line, end)))) {
        if (end > LONGEST_LABEL)
            return (Label){0};
        utf8_next(line, &end);
    }
    Span name = span_slice(line, 0, end);
    bool timed = false;
    Span rest = skip_qualifiers(span_from(line, end), &timed);
    Span qualifiers = span_slice(line, end, line.size - rest.size);
    if (qualifiers.size > 0)
        rest = skip_office(rest);
    Span text = words_skip(rest, U":：");
    if (text.size < rest.size) {
        bool glued = rest.data[0] == ':' && char_is_in(char_at(rest, 1), U":/0123456789");
        return glued ? (Label){0} : with_side(make_label(STYLE_COLON, name, text), qualifiers);
    }
    if (timed && (rest.size == 0 || stamp_is_certain(span_from(line, end))))
        return with_side(make_label(STYLE_TIMED, name, rest), qualifiers);
    bool bare = rest.size == 0 && !words_end_sentence(name) && !span_ends_with(name, SPAN(","));
    return bare ? make_label(STYLE_ALONE, name, rest) : (Label){0};
}

/* name qualifier* ( '.' | dash ) text */
static Label parse_run_in(Span line)
{
    Span rest = line;
    for (size_t words = 0; words < MOST_NAME_WORDS && rest.size > 0; words++) {
        Span word = words_take(&rest);
        Span name = span_slice(line, 0, line.size - rest.size);
        if (ends_with_real_stop(word))
            return make_label(STYLE_STOP, words_chop(name, U"."), words_skip(rest, U" -–—"));
        bool timed = false;
        Span next = skip_qualifiers(rest, &timed);
        Span mark = words_take(&next);
        if (span_equal(mark, SPAN(".")))
            return make_label(STYLE_STOP, name, next);
        if (mark.size > 0 && words_skip(mark, U"-–—").size == 0)
            return make_label(STYLE_DASH, name, next);
    }
    return (Label){0};
}

/* "12." or "12)". */
static bool is_item_number(Span word)
{
    Span mark = words_skip(word, U"0123456789");
    return word.size > 1 && mark.size == 1 && char_is_in(mark.data[0], U".)");
}

Label label_parse(Span line)
{
    line = words_skip(stamp_skip(words_skip(line, U">-– ")), U">-– ");
    if (span_starts_with(line, SPAN("<v ")) || span_starts_with(line, SPAN("<v.")))
        return parse_voice(line);
    if (char_at(line, 0) == '[')
        return parse_bracket(line);
    Span rest = line;
    Span first = words_take(&rest);
    bool dotted = span_equal(first, SPAN("Q.")) || span_equal(first, SPAN("A."));
    if (dotted ||
        (first.size == 1 && char_is_in(first.data[0], U"QA") && char_is_upper(char_at(rest, 1))))
        return (Label){STYLE_STOP, SHAPE_CAPITALS, span_slice(first, 0, 1), utf8_trim(rest)};
    if (is_item_number(first)) {
        Label item = parse_heading(utf8_trim(rest));
        item.style = item.style == STYLE_COLON ? STYLE_NUMBERED : STYLE_NONE;
        return item;
    }
    Label label = parse_heading(line);
    if (label.style != STYLE_NONE && label.style != STYLE_ALONE && label.shape > SHAPE_PHRASE)
        return label;
    Label run_in = parse_run_in(line);
    return run_in.style != STYLE_NONE ? run_in : label;
}

bool label_is_furniture(Span line)
{
    if (line.data[0] == '(')
        return memchr(line.data, ')', line.size) == line.data + line.size - 1;
    Span rest = line;
    Span first = words_take(&rest);
    Span second = words_bare(words_first(rest));
    bool numbered = second.size > 0 && words_skip(second, U"0123456789IVXL").size == 0;
    if (char_is_upper(char_at(first, 0)) && words_listed(first, " act scene page "))
        return numbered || is_in_capitals(first);
    if (span_equal(first, SPAN("Enter")) || span_equal(first, SPAN("Exit")))
        return second.size > 1 && is_in_capitals(second);
    return span_equal(first, SPAN("INT.")) || span_equal(first, SPAN("EXT.")) ||
           span_equal(words_bare(first), SPAN("Exeunt")) || span_equal(line, SPAN("Exit.")) ||
           span_starts_with(line, SPAN("Transcribed by ")) ||
           span_ends_with(line, SPAN(" started transcription")) ||
           span_ends_with(line, SPAN(" stopped transcription"));
}
