#include "number/edit/stream.h"

#include "text/utf8.h"

static parlor_status emit(Stream *stream, Span bytes)
{
    if (stream->ends.write && bytes.size > 0)
        TRY(stream->ends.write(stream->ends.context, stream->written, bytes));
    stream->written += bytes.size;
    if (stream->written > stream->bookmark.source + stream->lead)
        stream->lead = stream->written - stream->bookmark.source;
    return PARLOR_OK;
}

static parlor_status drain(void *context, Span text)
{
    Stream *stream = context;
    if (!encoding_is_utf16(stream->encoding))
        return emit(stream, text);
    if (!buffer_reserve(&stream->encoded, 2 * text.size + 2))
        return error_memory(stream->editor.error);
    char *units = stream->encoded.data;
    return emit(stream,
                (Span){units, utf16_encode(&stream->encoder, stream->encoding, text, units)});
}

parlor_status stream_init(Stream *stream, const Job *job, const char *path, uint64_t first_index,
                          parlor_error *error)
{
    *stream = (Stream){.first_index = first_index};
    return editor_init(&stream->editor, job, path, drain, stream, error);
}

void stream_free(Stream *stream)
{
    editor_free(&stream->editor);
    buffer_free(&stream->raw);
    buffer_free(&stream->decoded);
    buffer_free(&stream->encoded);
}

/* Reads once, towards holding `size` bytes. */
static parlor_status read_more(Stream *stream, size_t size)
{
    Buffer *raw = &stream->raw;
    if (raw->size >= size || stream->raw_is_complete)
        return PARLOR_OK;
    if (!buffer_reserve(raw, size - raw->size + KERNEL_SLACK))
        return error_memory(stream->editor.error);
    size_t count;
    TRY(stream->ends.read(stream->ends.context, stream->raw_start + raw->size,
                          raw->data + raw->size, size - raw->size, &count));
    raw->size += count;
    stream->raw_is_complete = count == 0 || stream->raw_start + raw->size == stream->ends.size;
    return PARLOR_OK;
}

/* Keeps only the context that the next step needs, and returns how much that is. */
static size_t forget_old_text(Stream *stream)
{
    Buffer *raw = &stream->raw;
    uint64_t edited = stream->bookmark.source - encoding_mark(stream->encoding).size;
    size_t behind = edited < STREAM_BEHIND ? (size_t)edited : STREAM_BEHIND;
    uint64_t surplus = stream->bookmark.source - behind - stream->raw_start;
    raw->size = surplus < raw->size ? raw->size - (size_t)surplus : 0;
    if (raw->size > 0 && surplus > 0)
        memmove(raw->data, raw->data + surplus, raw->size);
    stream->raw_start += surplus;
    return behind;
}

/* Edits the UTF-16 in `raw` by way of UTF-8. */
static parlor_status edit_utf16(Stream *stream, Window *raw)
{
    if (!buffer_reserve(&stream->decoded, raw->text.size / 2 * 3 + KERNEL_SLACK))
        return error_memory(stream->editor.error);
    char *text = stream->decoded.data;
    size_t start = utf16_decode(stream->encoding, span_slice(raw->text, 0, raw->at), true, text);
    size_t size = start + utf16_decode(stream->encoding, span_from(raw->text, raw->at),
                                       raw->is_last, text + start);
    Window window = {{text, size}, start, raw->is_last};
    TRY(editor_edit(&stream->editor, &window));
    raw->at += utf16_size(span_slice(window.text, start, window.at));
    TRY(outlet_flush(&stream->editor.out));
    if (!raw->is_last)
        return PARLOR_OK;
    Span odd_byte = span_from(raw->text, raw->at);
    raw->at = raw->text.size;
    return emit(stream, odd_byte);
}

static parlor_status edit_bytes(Stream *stream, Window *raw)
{
    TRY(editor_edit(&stream->editor, raw));
    return outlet_flush(&stream->editor.out);
}

static parlor_status match_too_long(const Stream *stream)
{
    const Editor *editor = &stream->editor;
    return error_at(editor->error, PARLOR_ERROR_LIMIT, editor->path, (size_t)editor->place.line,
                    "the pattern looks at more than %d MiB for one match",
                    STREAM_WIDEST_WINDOW >> 20);
}

/* Widens the window until the editor gets somewhere. */
static parlor_status step(Stream *stream, bool *finished)
{
    Editor *editor = &stream->editor;
    size_t behind = forget_old_text(stream);
    size_t width = editor->job->chunk_size;
    editor->window_start = stream->raw_start;
    for (;;) {
        if (!stream->head_is_waiting)
            TRY(read_more(stream, behind + width));
        stream->head_is_waiting = false;
        size_t size = size_min(stream->raw.size, behind + width);
        *finished = stream->raw_is_complete && size == stream->raw.size;
        Window window = {{stream->raw.data, size}, behind, *finished};
        TRY((encoding_is_utf16(stream->encoding) ? edit_utf16 : edit_bytes)(stream, &window));
        if (window.at > behind || *finished) {
            stream->bookmark = (Bookmark){stream->raw_start + window.at, stream->written,
                                          editor->index - stream->first_index, editor->after_match};
            return PARLOR_OK;
        }
        if (size < behind + width)
            continue;
        if (width >= STREAM_WIDEST_WINDOW)
            return match_too_long(stream);
        width = size_min(2 * width, STREAM_WIDEST_WINDOW);
    }
}

static parlor_status run(Stream *stream, const char *stage, const parlor_observer *observer)
{
    Editor *editor = &stream->editor;
    if (stream->bookmark.source == 0) {
        TRY(emit(stream, encoding_mark(stream->encoding)));
        stream->bookmark.source = stream->bookmark.output = stream->written;
    }
    editor->text_size = stream->ends.size == STREAM_UNKNOWN_SIZE ? 0 : stream->ends.size;
    for (bool finished = false; !finished;) {
        if (!observer_progress(observer, stage, stream->bookmark.source, editor->text_size) &&
            editor->is_rehearsal)
            return error_cancelled(editor->error, editor->path);
        TRY(step(stream, &finished));
    }
    return PARLOR_OK;
}

static parlor_status go_to(Stream *stream, StreamEnds ends, Bookmark bookmark)
{
    stream->ends = ends;
    stream->bookmark = bookmark;
    stream->written = bookmark.output;
    stream->editor.index = stream->first_index + bookmark.matches;
    stream->editor.after_match = bookmark.after_match;
    stream->raw.size = stream->raw_start = 0;
    stream->raw_is_complete = false;
    return buffer_reserve(&stream->raw, KERNEL_SLACK) ? PARLOR_OK
                                                      : error_memory(stream->editor.error);
}

parlor_status stream_rehearse(Stream *stream, StreamEnds ends, const parlor_number_options *options,
                              const parlor_observer *observer)
{
    Editor *editor = &stream->editor;
    editor->is_rehearsal = true;
    editor->options = options;
    editor->observer = observer;
    TRY(go_to(stream, ends, (Bookmark){0}));
    while (!stream->raw_is_complete && encoding_needs_more(buffer_span(&stream->raw)))
        TRY(read_more(stream, size_max(editor->job->chunk_size, ENCODING_LONGEST_MARK)));
    TRY(encoding_choose(editor->job, buffer_span(&stream->raw), editor->path, &stream->encoding,
                        editor->error));
    stream->head_is_waiting = ends.size == STREAM_UNKNOWN_SIZE;
    /* A file's head has been looked at already. */
    if (stream->head_is_waiting)
        encoding_warn_if_unmarked(editor->job, buffer_span(&stream->raw), editor->path, observer);
    return run(stream, "reading", observer);
}

parlor_status stream_perform(Stream *stream, StreamEnds ends, Bookmark bookmark,
                             const parlor_observer *observer)
{
    stream->editor.is_rehearsal = false;
    TRY(go_to(stream, ends, bookmark));
    return run(stream, "writing", observer);
}
