#include "number/rewrite/slide.h"

/* How far past the least the text is shifted, in chunks. Further means fewer marks. */
enum { SPARE_CHUNKS = 4, SYNCED_SPARE_CHUNKS = 16 };

typedef struct {
    Run *run;
    Stream *stream;
    char *chunk;
} Slide;

static parlor_status read_shifted(void *context, uint64_t offset, char *into, size_t room,
                                  size_t *count)
{
    const Run *run = ((const Slide *)context)->run;
    const Record *record = &run->journal.record;
    return file_read_part(&run->file, record->shift + offset, record->shift + record->original_size,
                          into, room, count, run->error);
}

/* Where the shifted text starts that a stream resumed at `source` would read. */
static uint64_t context_start(const Record *record, uint64_t source)
{
    return record->shift + (source > STREAM_BEHIND ? source - STREAM_BEHIND : 0);
}

static parlor_status mark_bookmark(Slide *slide, Bookmark bookmark)
{
    Record *record = &slide->run->journal.record;
    record->phase = PHASE_EDITING;
    record->source = bookmark.source;
    record->output = bookmark.output;
    record->matches_done = bookmark.matches;
    record->flags &= ~(uint64_t)RECORD_AFTER_MATCH;
    record->flags |= bookmark.after_match ? RECORD_AFTER_MATCH : 0;
    return journal_mark(&slide->run->journal, slide->run->error);
}

static parlor_status write_in_front(void *context, uint64_t offset, Span bytes)
{
    Slide *slide = context;
    Run *run = slide->run;
    const Record *record = &run->journal.record;
    uint64_t end = offset + bytes.size;
    if (end > record->final_size || end > context_start(record, slide->stream->bookmark.source))
        return file_changed(&run->file, run->error);
    if (end > context_start(record, record->source))
        TRY(mark_bookmark(slide, slide->stream->bookmark));
    return journal_write(&run->journal, offset, bytes, run->error);
}

static parlor_status shift_text(Slide *slide)
{
    Run *run = slide->run;
    Record *record = &run->journal.record;
    uint64_t stride = record->shift < record->chunk_size ? record->shift : record->chunk_size;
    for (uint64_t end = record->source; end > 0;) {
        uint64_t start = end > stride ? end - stride : 0;
        Span text = {slide->chunk, (size_t)(end - start)};
        TRY(run_progress(run, "making room", record->original_size - end, record->original_size));
        TRY(file_read(&run->file, start, slide->chunk, text.size, run->error));
        if (start + record->shift < record->source) {
            record->source = end;
            TRY(journal_mark(&run->journal, run->error));
        }
        TRY(journal_write(&run->journal, start + record->shift, text, run->error));
        end = start;
    }
    return mark_bookmark(slide, (Bookmark){0});
}

static parlor_status carry_out(Slide *slide)
{
    Run *run = slide->run;
    const Record *record = &run->journal.record;
    if (record->phase == PHASE_SHIFTING)
        TRY(shift_text(slide));
    StreamEnds ends = {read_shifted, write_in_front, slide, record->original_size};
    Bookmark bookmark = {record->source, record->output, record->matches_done,
                         record->flags & RECORD_AFTER_MATCH};
    TRY(stream_perform(slide->stream, ends, bookmark, run->observer));
    Bookmark last = slide->stream->bookmark;
    bool as_planned = last.output == record->final_size && last.matches == record->matches;
    return as_planned ? PARLOR_OK : file_changed(&run->file, run->error);
}

parlor_status slide_begin(Run *run, Stream *stream)
{
    Record *record = &run->journal.record;
    size_t chunk_size = run->job->chunk_size;
    uint64_t spare = chunk_size * (run->options->sync ? SYNCED_SPARE_CHUNKS : SPARE_CHUNKS);
    spare = spare < record->original_size ? spare : record->original_size;
    record->shift = stream->lead + STREAM_BEHIND + spare;
    record->chunk_size = chunk_size;
    record->encoding = stream->encoding;

    Slide slide = {run, stream, malloc(chunk_size)};
    parlor_status status = slide.chunk
                               ? journal_begin(&run->journal, buffer_span(&run->job->stored),
                                               record->shift + record->original_size, run->error)
                               : error_memory(run->error);
    if (status == PARLOR_OK)
        status = carry_out(&slide);
    free(slide.chunk);
    return status;
}

parlor_status slide_resume(Run *run)
{
    const Record *record = &run->journal.record;
    Stream stream;
    Slide slide = {run, &stream, malloc((size_t)record->chunk_size)};
    parlor_status status =
        stream_init(&stream, run->job, run->file.path, run->first_index, run->error);
    stream.encoding = (Encoding)record->encoding;
    if (status == PARLOR_OK)
        status = slide.chunk ? carry_out(&slide) : error_memory(run->error);
    stream_free(&stream);
    free(slide.chunk);
    return status;
}
