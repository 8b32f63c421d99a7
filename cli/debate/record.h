/* A debate as JSON and as Markdown, written as it goes. A turn is held back until its round is
 * whole, since a debate that ends early counts only whole rounds. */
#ifndef PARLOR_CLI_DEBATE_RECORD_H
#define PARLOR_CLI_DEBATE_RECORD_H

#include "formats/json_writer.h"
#include "stage.h"

/* Set `out` and `markdown`, and zero the rest. With `out` NULL, nothing is recorded. */
typedef struct {
    Buffer *out;
    bool markdown;
    Buffer round;
    JsonWriter json;
} Record;

void record_begin(Record *record, const Stage *stage);
void record_turn(Record *record, const Stage *stage, Played played);
void record_end(Record *record, const Stage *stage);
void record_free(Record *record);

#endif
