#include "debate/import/transcript.h"

#include "debate/import/clean.h"
#include "debate/words.h"

parlor_status transcript_end_passage(Transcript *transcript, parlor_error *error)
{
    size_t start = transcript->text.size;
    clean_notes(&transcript->text, buffer_span(&transcript->unfinished));
    buffer_clear(&transcript->unfinished);
    TRY(buffer_status(&transcript->unfinished, error));
    TRY(buffer_status(&transcript->text, error));
    if (transcript->text.size > TRANSCRIPT_MOST_BYTES)
        return error_set(error, PARLOR_ERROR_LIMIT, "the speech is past the limit of %zu MiB",
                         TRANSCRIPT_MOST_BYTES >> 20);
    Passage passage = transcript->open;
    passage.start = (uint32_t)start;
    passage.size = (uint32_t)(transcript->text.size - start);
    if (passage.size > 0 && !ARRAY_PUSH(&transcript->passages, passage))
        return error_memory(error);
    return PARLOR_OK;
}

static parlor_status tidy(Transcript *transcript, Span *text, parlor_error *error)
{
    buffer_clear(&transcript->scratch);
    words_add_tidy(&transcript->scratch, *text);
    *text = buffer_span(&transcript->scratch);
    return buffer_status(&transcript->scratch, error);
}

parlor_status transcript_set_speaker(Transcript *transcript, Span name, bool in_dialogue,
                                     parlor_error *error)
{
    TRY(tidy(transcript, &name, error));
    uint32_t label = interner_add(&transcript->labels, name.size ? name : SPAN("Unnamed"));
    if (label == INTERNER_NONE)
        return error_memory(error);
    if (label >= TRANSCRIPT_MOST_LABELS)
        return error_set(error, PARLOR_ERROR_LIMIT, "there are more than the limit of %d speakers",
                         TRANSCRIPT_MOST_LABELS);
    if (label != transcript->open.label)
        TRY(transcript_end_passage(transcript, error));
    transcript->open = (Passage){.label = label, .in_dialogue = in_dialogue};
    return PARLOR_OK;
}

/* A line may break inside "well-known", or anywhere in a script without spaces. */
static bool joins_without_space(Span before, Span line)
{
    int32_t last = char_before(before, before.size);
    if (last == '-')
        return char_is_letter(char_before(before, before.size - 1)) &&
               char_is_lower(char_at(line, 0));
    return before.size == 0 || (char_is_unspaced(last) && char_is_unspaced(char_at(line, 0)));
}

parlor_status transcript_add_line(Transcript *transcript, Span line, bool gap, parlor_error *error)
{
    TRY(tidy(transcript, &line, error));
    if (line.size == 0)
        return PARLOR_OK;
    Buffer *unfinished = &transcript->unfinished;
    Span before = buffer_span(unfinished);
    bool goes_on = span_ends_with(before, SPAN(",")) ||
                   (char_is_lower(char_at(line, 0)) && !words_end_sentence(before));
    if (gap && !goes_on)
        TRY(transcript_end_passage(transcript, error));
    if (!joins_without_space(buffer_span(unfinished), line))
        buffer_add_char(unfinished, ' ');
    buffer_add(unfinished, line);
    return buffer_status(unfinished, error);
}

void transcript_free(Transcript *transcript)
{
    interner_free(&transcript->labels);
    buffer_free(&transcript->text);
    free(transcript->passages.items);
    buffer_free(&transcript->unfinished);
    buffer_free(&transcript->scratch);
    *transcript = (Transcript){0};
}
