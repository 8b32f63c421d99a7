/* Runs an editor over a text of any length, from front to back, in bounded memory.
 *
 * Each step reads a window, edits it and writes the result. Given a reader that fills what it is
 * asked to, a step depends only on the bookmark at its start and on the text from STREAM_BEHIND
 * bytes before that. So a second pass, or one resumed from a bookmark, takes the same steps. */
#ifndef PARLOR_NUMBER_STREAM_H
#define PARLOR_NUMBER_STREAM_H

#include "number/edit/editor.h"
#include "number/edit/encoding.h"

enum { STREAM_BEHIND = 4096, STREAM_WIDEST_WINDOW = 4 << 20 };

typedef struct {
    uint64_t source;
    uint64_t output;
    uint64_t matches;
    bool after_match;
} Bookmark;

typedef struct {
    /* Stores how many bytes it read: 0 only at the end. */
    parlor_status (*read)(void *context, uint64_t offset, char *into, size_t room, size_t *count);
    /* NULL drops the output. */
    parlor_status (*write)(void *context, uint64_t offset, Span bytes);
    void *context;
    uint64_t size; /* of the source; STREAM_UNKNOWN_SIZE for a pipe */
} StreamEnds;

#define STREAM_UNKNOWN_SIZE UINT64_MAX

typedef struct {
    Editor editor;
    StreamEnds ends;
    Encoding encoding;
    uint64_t first_index; /* of the counter, for the first match */

    Bookmark bookmark; /* where the present step began; at the end, the totals */
    uint64_t written;
    uint64_t lead; /* the furthest that a step's output ended past the start of its source */

    Buffer raw; /* the source, from `raw_start` on */
    uint64_t raw_start;
    bool raw_is_complete;
    bool head_is_waiting; /* what a pipe gave first is edited before waiting for more */
    Buffer decoded;
    Buffer encoded;
    Utf16Encoder encoder;
} Stream;

/* The stream must not move afterwards. stream_free() is safe whether or not this succeeds. */
parlor_status stream_init(Stream *stream, const Job *job, const char *path, uint64_t first_index,
                          parlor_error *error);
void stream_free(Stream *stream);

/* The first pass: chooses the encoding, previews if the options ask, and can be cancelled. */
parlor_status stream_rehearse(Stream *stream, StreamEnds ends, const parlor_number_options *options,
                              const parlor_observer *observer);

/* A later pass, from `bookmark` on and in stream->encoding. It cannot be cancelled. */
parlor_status stream_perform(Stream *stream, StreamEnds ends, Bookmark bookmark,
                             const parlor_observer *observer);

#endif
