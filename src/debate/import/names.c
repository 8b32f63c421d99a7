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

static bool parse_name(Name *name, Span label, Interner *parts, Buffer *folded, Buffer *whole)
{
    buffer_clear(folded);
    buffer_clear(whole);
    fold_case_and_accents(folded, label);
    Span core = skip_titles(buffer_span(folded), &name->gender);
    Span first = SPAN("");
    Span last = first;
    for (Span word; (word = words_chop(words_take(&core), U".,")).size > 0; name->words++) {
        first = name->words == 0 ? word : first;
        last = word;
        name->namesake |= core.size > 0 && words_listed(word, namesakes);
        buffer_add(whole, word);
        buffer_add_char(whole, ' ');
    }
    name->whole = interner_add(parts, buffer_span(whole));
    name->first = interner_add(parts, first);
    name->last = interner_add(parts, last);
    return !folded->failed && !whole->failed && name->whole != INTERNER_NONE &&
           name->first != INTERNER_NONE && name->last != INTERNER_NONE;
}

/* Whether `full` says all that `name` says. A first name alone counts only where the full name
 * was given once, as an introduction. */
static bool covers(const Name *full, const Name *name)
{
    if ((full->gender | name->gender) == (GENDER_MALE | GENDER_FEMALE))
        return false;
    if (full->whole == name->whole)
        return full->gender || !name->gender;
    if (full->namesake || full->words <= name->words)
        return false;
    if (name->words == 1)
        return name->last == full->last || (name->first == full->first && full->used_once);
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
    Interner parts = {0};
    Buffer folded = {0};
    Buffer whole = {0};
    bool parsed = names != NULL;
    for (uint32_t i = 0; parsed && i < count; i++) {
        names[i].used_once = turns[i] == 1;
        parsed = parse_name(&names[i], interner_get(labels, i), &parts, &folded, &whole);
    }
    for (uint32_t i = 0; parsed && i < count; i++)
        fullest[i] = find_fullest(names, count, i);
    free(names);
    interner_free(&parts);
    buffer_free(&folded);
    buffer_free(&whole);
    return parsed ? PARLOR_OK : error_memory(error);
}
