/* What a match becomes.
 *
 *     template = (text | "{{" | "}}" | "{" field "}")*
 *     field    = group | "n" | "n:" ["0"] width
 */
#ifndef PARLOR_NUMBER_TEMPLATE_H
#define PARLOR_NUMBER_TEMPLATE_H

#include "base/array.h"
#include "base/buffer.h"

enum { TEMPLATE_WIDEST_NUMBER = 64, TEMPLATE_MOST_FIELDS = 100 };

typedef enum { PIECE_TEXT, PIECE_GROUP, PIECE_COUNTER } PieceKind;

typedef struct {
    PieceKind kind;
    Span text;    /* PIECE_TEXT */
    size_t group; /* PIECE_GROUP */
    size_t width; /* PIECE_COUNTER: the least, with the sign */
    char padding;
} Piece;

typedef struct {
    ARRAY(Piece) pieces;
    Buffer text; /* what the pieces of text point into */
    size_t counter_count;
    size_t group_count;
    size_t highest_group;
} Template;

/* What a template is filled with. */
typedef struct {
    const char *text;
    const size_t *groups; /* each one's start and end in `text`, SIZE_MAX if it is unset */
    int64_t number;
} Match;

typedef struct {
    char bytes[TEMPLATE_WIDEST_NUMBER];
} NumberText;

/* `last_group` is the highest that may be named. template_free() is safe after a failure. */
parlor_status template_parse(Template *template, Span format, size_t last_group,
                             parlor_error *error);
void template_free(Template *template);

Span template_number(const Piece *piece, int64_t number, NumberText *scratch);

static inline Span match_group(const Match *match, size_t group)
{
    const size_t *ends = &match->groups[2 * group];
    return ends[0] == SIZE_MAX ? SPAN("") : (Span){match->text + ends[0], ends[1] - ends[0]};
}

/* The bytes of one piece, which may lie in `scratch`. */
static inline Span template_piece(const Piece *piece, const Match *match, NumberText *scratch)
{
    if (piece->kind == PIECE_TEXT)
        return piece->text;
    return piece->kind == PIECE_GROUP ? match_group(match, piece->group)
                                      : template_number(piece, match->number, scratch);
}

/* The size of the first `piece_count` pieces, for a match of a literal key. */
size_t template_size(const Template *template, size_t piece_count, size_t key_size, int64_t number);

/* The index of the first piece of that kind, or the number of pieces. */
size_t template_find(const Template *template, PieceKind kind);

#endif
