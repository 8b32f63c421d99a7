/* A debate as running text. On a terminal it is wrapped, and shows the bonuses. */
#ifndef PARLOR_CLI_DEBATE_SCREEN_H
#define PARLOR_CLI_DEBATE_SCREEN_H

#include "stage.h"

typedef struct {
    Output *out;
    bool on_terminal;
    bool colour;
    size_t width;
    Buffer line;
} Screen;

/* `out` stays the caller's. If it is NULL, nothing is shown. */
Screen screen_on(Output *out);

/* A wrapped paragraph, in which users' text is made safe. */
void screen_note(Screen *screen, const char *format, ...) PRINTF_LIKE(2, 3);

void screen_round(Screen *screen, const Stage *stage);
void screen_turn(Screen *screen, const Stage *stage, Played played);
void screen_result(Screen *screen, const Stage *stage);

/* Writes what is waiting: all of it on a terminal, else only if there is much. */
parlor_status screen_drain(Screen *screen, parlor_error *error);

void screen_free(Screen *screen);

#endif
