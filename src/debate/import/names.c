#include "debate/import/names.h"

#include "debate/import/label.h"
#include "debate/words.h"
#include "text/fold.h"

typedef enum { GENDER_UNKNOWN = 0, GENDER_MALE = 1, GENDER_FEMALE = 2 } Gender;

/* A label without its titles. The numbers stand for folded text. */
typedef struct {
    uint32_t whole;
    uint32_t first;
    uint32_t last;
    uint32_t initials; /* of a name of several words, or those that a label such as "JFK" is */
    size_t words;
    Gender gender;
    bool namesake; /* "Lady Macbeth" is not a fuller form of "Macbeth" */
    bool used_once;
} Name;

static const char namesakes[] =
    " lady lord king queen prince princess first second third fourth young old little other "
    "another deputy assistant acting vice ghost male female unidentified of and & ";

static Gender gender_of(Span title)
{
    if (words_listed(title, " mr sir herr m sr "))
        return GENDER_MALE;
    return words_listed(title, " mrs ms miss madam mme mlle frau sra ") ? GENDER_FEMALE
                                                                        : GENDER_UNKNOWN;
}

/* A label of nothing but titles, such as "The Vice President", keeps all but the article. */
static Span skip_titles(Span label, Gender *gender)
{
    Span rest = label;
    for (Span core = rest, word; (word = words_take(&rest)).size > 0; core = rest) {
        if (!label_is_title(word))
            return core;
        *gender = *gender ? *gender : gender_of(words_bare(word));
    }
    return span_starts_with(label, SPAN("the ")) ? span_from(label, strlen("the ")) : label;
}

typedef struct {
    Interner parts;
    Buffer folded;
    Buffer whole;
    Buffer initials;
    bool failed;
} Parser;

static uint32_t number_for(Parser *parser, Span text)
{
    uint32_t number = interner_add(&parser->parts, text);
    parser->failed |= number == INTERNER_NONE || parser->folded.failed || parser->whole.failed ||
                      parser->initials.failed;
    return number;
}

static Name parse_name(Parser *parser, Span label)
{
    Name name = {0};
    buffer_clear(&parser->folded);
    buffer_clear(&parser->whole);
    buffer_clear(&parser->initials);
    fold_case_and_accents(&parser->folded, label);
    Span core = skip_titles(buffer_span(&parser->folded), &name.gender);
    Span first = words_chop(words_first(core), U".,");
    Span last = first;
    for (Span word; (word = words_take(&core)).size > 0; name.words++) {
        last = words_chop(word, U".,");
        name.namesake |= core.size > 0 && words_listed(last, namesakes);
        buffer_add(&parser->whole, last);
        buffer_add_char(&parser->whole, ' ');
        utf8_add(&parser->initials, char_at(word, 0));
    }
    bool in_capitals = words_count_chars(label, char_is_lower) == 0;
    name.whole = number_for(parser, buffer_span(&parser->whole));
    name.first = number_for(parser, first);
    name.last = number_for(parser, last);
    name.initials = number_for(parser, name.words > 1 ? buffer_span(&parser->initials)
                                       : in_capitals  ? first
                                                      : SPAN(""));
    return name;
}

/* Whether `full` says all that `name` says. A first name or initials count only where the
 * full name was given once, as an introduction. */
static bool covers(const Name *full, const Name *name)
{
    if ((full->gender | name->gender) == (GENDER_MALE | GENDER_FEMALE))
        return false;
    if (full->whole == name->whole)
        return full->gender || !name->gender;
    if (full->namesake || full->words <= name->words)
        return false;
    if (name->words == 1)
        return name->last == full->last || (full->used_once && (name->first == full->first ||
                                                                name->initials == full->initials));
    return name->first == full->first && name->last == full->last;
}

/* The first label that covers every label that covers this one; else the first equal to it. */
static uint32_t find_fullest(const Name *names, uint32_t count, uint32_t label)
{
    const Name *name = &names[label];
    uint32_t equal = label;
    uint32_t best = label;
    unsigned genders = 0;
    for (uint32_t i = count; i-- > 0;) {
        if (names[i].last == name->last)
            genders |= names[i].gender;
        if (names[i].whole == name->whole && names[i].gender == name->gender)
            equal = i;
        if (covers(&names[i], &names[best]) && covers(&names[i], name))
            best = i;
    }
    /* With both a Mr. and a Mrs. Smith about, "Jo Smith" could be either. */
    if (genders == (GENDER_MALE | GENDER_FEMALE) && names[best].gender != name->gender)
        return equal;
    for (uint32_t i = 0; i < count; i++) {
        if (covers(&names[i], name) && !covers(&names[best], &names[i]))
            return equal;
    }
    return best;
}

parlor_status names_merge(const Interner *labels, const size_t *turns, uint32_t *fullest,
                          parlor_error *error)
{
    uint32_t count = interner_count(labels);
    Name *names = array_new(count, sizeof *names);
    Parser parser = {.failed = !names};
    for (uint32_t i = 0; !parser.failed && i < count; i++) {
        names[i] = parse_name(&parser, interner_get(labels, i));
        names[i].used_once = turns[i] == 1;
    }
    for (uint32_t i = 0; !parser.failed && i < count; i++)
        fullest[i] = find_fullest(names, count, i);
    free(names);
    interner_free(&parser.parts);
    buffer_free(&parser.folded);
    buffer_free(&parser.whole);
    buffer_free(&parser.initials);
    return parser.failed ? error_memory(error) : PARLOR_OK;
}
