#include "family/read/link_words.h"

/* How each meaning's words start. */
static const char *const starts[] = {
    [LINK_BIRTH] = "birth natur bio blood genetic legit illegit leiblich",
    [LINK_ADOPTIVE] = "adop",
    [LINK_FOSTER] = "foster guardian legal pflege",
    [LINK_STEP] = "step stief",
    [LINK_OTHER] = "seal other non related",
    [PEDIGREE_DISPROVEN] = "dispro",
    [PEDIGREE_UNSTATED] = "unknown challenged private",
};

uint8_t link_words_read(Span words)
{
    if (words.size == 0 || span_is_keyword(words, "none"))
        return PEDIGREE_UNSTATED;
    for (size_t meaning = 0; meaning < COUNT_OF(starts); meaning++) {
        for (Span rest = span_of(starts[meaning]); rest.size;) {
            if (span_starts_caseless(words, span_take_until(&rest, ' ')))
                return (uint8_t)meaning;
        }
    }
    return PEDIGREE_NOT_UNDERSTOOD;
}

uint8_t link_words_read_cell(Span words)
{
    if (span_is_among(words, "parent father mother child son daughter no n false"))
        return LINK_BIRTH;
    if (span_is_among(words, "yes y true"))
        return LINK_ADOPTIVE;
    if (span_is_among(words, "spouse husband wife partner married marriage"))
        return PEDIGREE_MARRIAGE;
    uint8_t link = link_words_read(words);
    return link == PEDIGREE_UNSTATED ? LINK_BIRTH : link;
}
