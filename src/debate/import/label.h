/* Reading the start of a line as a speaker's name. Whether it really is one depends on the rest of
 * the file; see dialogue.c. */
#ifndef PARLOR_DEBATE_LABEL_H
#define PARLOR_DEBATE_LABEL_H

#include "base/span.h"

typedef enum {
    STYLE_NONE,
    STYLE_VOICE,    /* <v Ada>text */
    STYLE_COLON,    /* Ada: text    Ada (01:20): text */
    STYLE_TIMED,    /* Ada 01:20 */
    STYLE_BRACKET,  /* [Ada] text */
    STYLE_NUMBERED, /* 1. Ada: text */
    STYLE_STOP,     /* ADA. text    Mr. BYRON. text    Q. text */
    STYLE_DASH,     /* Ada - text */
    STYLE_ALONE,    /* ADA */
    STYLE_COUNT
} LabelStyle;

/* From least like a name to most. */
typedef enum {
    SHAPE_NONE,
    SHAPE_PHRASE, /* Questioner from the floor */
    SHAPE_LOOSE,  /* Bottom line */
    SHAPE_LOWER,  /* ada */
    SHAPE_NAME,   /* Ada Byron, or a short name in a script without capitals */
    SHAPE_ROLE,   /* Dr. Byron, Moderator, Speaker 2 */
    SHAPE_CAPITALS,
} LabelShape;

typedef struct {
    LabelStyle style;
    LabelShape shape;
    Span name;
    Span text; /* the rest of the line */
    Span side; /* the "(Aff)" of "Speaker (Aff): text", or empty */
} Label;

/* `line` is single-spaced. */
Label label_parse(Span line);

/* A heading, a stage direction or a footer, which is neither a name nor speech. `line` is not
 * empty. */
bool label_is_furniture(Span line);

/* "Mr", "Senator" and the like. */
bool label_is_title(Span word);

#endif
