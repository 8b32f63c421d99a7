#include "debate/import/clean.h"

#include "base/array.h"
#include "debate/import/stamps.h"
#include "debate/words.h"

/* How far to look for a closer, in bytes. This keeps the work linear. */
enum { LONGEST_TAG = 200, LONGEST_NOTE = 400, LONGEST_ENTITY = 10 };

enum { MOST_NOTE_WORDS = 8 };

static const char stage_words[] =
    " applause applauds laughter laughs laughing chuckles cheers cheering boos booing crosstalk "
    "cross-talk inaudible unintelligible indiscernible indistinct music silence pause pauses beat "
    "sighs coughs coughing throat gasps groans whispering whispers shouting overlapping noise "
    "interruption interrupting interposing phonetic ph sic aside exit exits exeunt enters "
    "bangs gestures gesturing nods nodding shrugs smiles smiling claps clapping "
    "offscreen gavel applaudissements rires beifall lachen aplausos risas applausi "
    "аплодисменты смех 笑 掌声 笑声 拍手 ";

static const struct {
    const char *name;
    int32_t character;
} entities[] = {
    {"amp", '&'},    {"lt", '<'},     {"gt", '>'},     {"quot", '"'},   {"apos", '\''},
    {"nbsp", ' '},   {"lrm", 0},      {"rlm", 0},      {"ndash", U'–'}, {"mdash", U'—'},
    {"lsquo", U'‘'}, {"rsquo", U'’'}, {"ldquo", U'“'}, {"rdquo", U'”'}, {"hellip", U'…'},
    {"oelig", U'œ'}, {"OElig", U'Œ'}, {"euro", U'€'},  {"shy", 0},
};

/* HTML's names for the characters from U+00A0 on. */
static const char latin1_entities[] =
    "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn "
    "sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave "
    "Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc "
    "Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute "
    "THORN szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml "
    "igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave "
    "uacute ucirc uuml yacute thorn yuml ";

static const struct {
    const char *closer;
    int32_t opener;
    bool square; /* nobody speaks in square brackets */
} brackets[] = {{"]", '[', true}, {"】", U'【', true}, {")", '('}, {"）", U'（'}, {"*", '*'}};

/* The size of the start of `text` up to and with `closer`, if that comes within `most` bytes. */
static size_t size_through(Span text, Span closer, size_t most)
{
    size_t at = 0;
    utf8_next(text, &at);
    const char *found =
        memmem(text.data + at, size_min(text.size - at, most), closer.data, closer.size);
    return found ? (size_t)(found - text.data) + closer.size : 0;
}

/* "<i>", "</c.yellow>" and "<00:01.500>", but not "a < b" or "<jo@example.org>". */
static size_t tag_size(Span text)
{
    if (span_starts_with(text, SPAN("{\\")))
        return size_through(text, SPAN("}"), LONGEST_TAG);
    if (text.data[0] != '<')
        return 0;
    Span tag = span_slice(text, 0, size_through(text, SPAN(">"), LONGEST_TAG));
    int32_t first = char_at(tag, 1);
    bool named = first == '/' || first == '!' || (first < 0x80 && char_is_letter(first));
    Span name = words_first(tag);
    return tag.size && (named || stamp_size(span_from(tag, 1))) &&
                   !memchr(name.data, '@', name.size)
               ? tag.size
               : 0;
}

static int32_t numbered_character(Span digits)
{
    char text[LONGEST_ENTITY + 1] = "";
    memcpy(text, digits.data, digits.size);
    bool hex = (text[0] | 0x20) == 'x';
    char *end;
    long number = strtol(text + hex, &end, hex ? 16 : 10);
    return *end || number < ' ' || number > 0x10FFFF ? UTF8_INVALID : (int32_t)number;
}

/* Appends what the entity at the start of `text` stands for. Returns its size, or 0. */
static size_t add_entity(Buffer *out, Span text)
{
    size_t size = text.data[0] == '&' ? size_through(text, SPAN(";"), LONGEST_ENTITY) : 0;
    if (size < 3)
        return 0;
    Span name = span_slice(text, 1, size - 1);
    int32_t character = name.data[0] == '#' ? numbered_character(span_from(name, 1)) : UTF8_INVALID;
    Span names = span_of(latin1_entities);
    for (int32_t code = 0xA0; names.size; code++) {
        if (span_equal(name, span_take_until(&names, ' ')))
            character = code;
    }
    for (size_t i = 0; i < COUNT_OF(entities); i++) {
        if (span_equal(name, span_of(entities[i].name)))
            character = entities[i].character;
    }
    if (character > 0)
        utf8_add(out, character);
    return character == UTF8_INVALID ? 0 : size;
}

static void replace_tag(Buffer *out, Span tag, bool keep_voices)
{
    Span name = words_bare(words_first(tag));
    bool voice = span_starts_with(tag, SPAN("<v ")) || span_starts_with(tag, SPAN("<v."));
    if (voice && keep_voices) {
        if (out->size > 0 && out->data[out->size - 1] != '\n')
            buffer_add_char(out, '\n');
        buffer_add(out, tag);
    } else if (words_listed(name, " br p div li td ")) {
        buffer_add_char(out, ' ');
    }
}

/* A run of asterisks that sets off a name or a phrase, unlike that in "f***" or "d**n". */
static size_t emphasis_size(Span line, size_t at, bool *inside)
{
    Span rest = span_from(line, at);
    if (!span_starts_with(rest, SPAN("**")) && !span_starts_with(rest, SPAN("__")))
        return 0;
    bool opens = !char_is_alphanumeric(char_before(line, at)) &&
                 char_is_alphanumeric(char_at(rest, 2)) &&
                 size_through(span_from(rest, 2), span_slice(rest, 0, 2), LONGEST_NOTE) > 0;
    if (!*inside && !opens)
        return 0;
    *inside = !*inside;
    return 2;
}

void clean_markup(Buffer *out, Span line, bool keep_voices)
{
    bool emphasised = false;
    size_t copied = 0;
    for (size_t at = 0; at < line.size;) {
        Span rest = span_from(line, at);
        if (!char_is_in(rest.data[0], U"<{&*_")) {
            at++;
            continue;
        }
        buffer_add(out, span_slice(line, copied, at));
        size_t size = tag_size(rest);
        if (size > 0)
            replace_tag(out, span_slice(rest, 0, size), keep_voices);
        else if ((size = add_entity(out, rest)) == 0)
            size = emphasis_size(line, at, &emphasised);
        copied = at + size;
        at += size_max(size, 1);
    }
    buffer_add(out, span_from(line, copied));
}

bool clean_is_stage_note(Span text)
{
    if (words_count(text) > MOST_NOTE_WORDS)
        return false;
    bool noise = false;
    for (Span word; (word = words_bare(words_take(&text))).size > 0 || text.size > 0;) {
        if (words_listed(word, " i we you is was are were "))
            return false;
        noise |= words_listed(word, stage_words);
    }
    return noise;
}

/* Round brackets also hold things that were said. A note names a noise, or stands between
 * sentences and is short or in capitals. */
static bool is_round_note(Span inside, Span before, Span after)
{
    if (clean_is_stage_note(inside))
        return true;
    bool alone = before.size == 0 && after.size == 0;
    bool between = (before.size == 0 || words_end_sentence(before)) &&
                   (after.size == 0 || after.data[0] == ' ');
    return alone || (between && (words_count_chars(inside, char_is_lower) == 0 ||
                                 (words_count(inside) <= MOST_NOTE_WORDS / 2) ||
                                 (before.size == 0 && !words_end_sentence(inside) &&
                                  !char_is_lower(char_at(after, 1)))));
}

/* The size of the note that `text` opens with, or 0. `before` is what has been kept so far. */
static size_t note_size(Span text, Span before, bool after_space)
{
    size_t at = 0;
    int32_t opener = utf8_next(text, &at);
    if ((before.size == 0 || after_space) && stamp_is_certain(text))
        return stamp_size(text);
    if (opener == U'♪' || opener == U'♫')
        return size_max(at, size_through(text, span_slice(text, 0, at), LONGEST_NOTE));
    if (span_starts_with(text, SPAN(">>")))
        return text.size - words_skip(text, U">").size;
    size_t kind = 0;
    while (kind < COUNT_OF(brackets) && brackets[kind].opener != opener)
        kind++;
    if (kind == COUNT_OF(brackets))
        return 0;
    Span closer = span_of(brackets[kind].closer);
    size_t size = size_through(text, closer, LONGEST_NOTE);
    if (size == 0)
        return 0;
    Span inside = span_slice(text, at, size - closer.size);
    bool note = brackets[kind].square ? words_bare(inside).size > 0
                : opener == '*'       ? clean_is_stage_note(inside)
                                      : is_round_note(inside, before, span_from(text, size));
    return note ? size : 0;
}

/* A comma or full stop that has come loose, as in "podcast . Now", but not a dot of ". . .". */
static bool is_loose_mark(Span text)
{
    return char_is_in(char_at(text, 0), U".,") &&
           (text.size == 1 || (text.data[1] == ' ' && char_at(text, 2) != '.'));
}

void clean_notes(Buffer *out, Span paragraph)
{
    size_t start = out->size;
    bool after_note = false;
    bool space_owed = false;
    for (size_t size; paragraph.size > 0; paragraph = span_from(paragraph, size)) {
        Span kept = span_from(buffer_span(out), start);
        size = char_is_letter(char_at(paragraph, 0)) ? 0 : note_size(paragraph, kept, space_owed);
        if (size > 0) {
            after_note = true;
            continue;
        }
        int32_t character = utf8_next(paragraph, &size);
        if (character == ' ') {
            space_owed = kept.size > 0;
            continue;
        }
        /* The punctuation after a note goes to the word before it, unless that has its own. */
        bool stranded = after_note && char_is_in(character, U".,;:?!");
        bool wanted = (stranded || is_loose_mark(paragraph)) &&
                      char_is_alphanumeric(char_before(kept, kept.size));
        if (stranded && !wanted)
            continue;
        if (space_owed && !wanted)
            buffer_add_char(out, ' ');
        buffer_add(out, span_slice(paragraph, 0, size));
        after_note = space_owed = false;
    }
}
