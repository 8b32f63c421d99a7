#include "number/template.h"

#include "number/counter.h"
#include "number/search/kernel.h"

typedef struct {
    Template *template;
    Span format;
    size_t at;
    size_t last_group;
    parlor_error *error;
} Parser;

#define mistake(parser, offset, ...)                                                               \
    error_in_text((parser)->error, PARLOR_ERROR_INPUT, (parser)->format, offset,                   \
                  "bad template: " __VA_ARGS__)

static bool accept(Parser *parser, Span wanted)
{
    bool found = span_starts_with(span_from(parser->format, parser->at), wanted);
    parser->at += found ? wanted.size : 0;
    return found;
}

/* A number too large to mean anything stops growing. */
static bool accept_digits(Parser *parser, size_t *number)
{
    size_t start = parser->at;
    for (*number = 0; parser->at < parser->format.size; parser->at++) {
        char digit = parser->format.data[parser->at];
        if (digit < '0' || digit > '9')
            break;
        *number = size_min(*number * 10 + (size_t)(digit - '0'), 1000000);
    }
    return parser->at > start;
}

static parlor_status add_piece(Parser *parser, Piece piece)
{
    return ARRAY_PUSH(&parser->template->pieces, piece) ? PARLOR_OK : error_memory(parser->error);
}

static parlor_status add_text(Parser *parser, char byte)
{
    Template *template = parser->template;
    if (template->pieces.count == 0 || ARRAY_LAST(&template->pieces).kind != PIECE_TEXT) {
        Span text = {template->text.data + template->text.size, 0};
        TRY(add_piece(parser, (Piece){.kind = PIECE_TEXT, .text = text}));
    }
    buffer_add_char(&template->text, byte);
    ARRAY_LAST(&template->pieces).text.size++;
    return PARLOR_OK;
}

/* After "n": [":" ["0"] width] */
static parlor_status parse_counter(Parser *parser)
{
    Piece piece = {.kind = PIECE_COUNTER};
    if (accept(parser, SPAN(":"))) {
        size_t start = parser->at;
        if (!accept_digits(parser, &piece.width))
            return mistake(parser, start, "expected a width, as in {n:04} or {n:4}");
        if (piece.width > TEMPLATE_WIDEST_NUMBER)
            return mistake(parser, start, "the width can be at most %d", TEMPLATE_WIDEST_NUMBER);
        piece.padding = parser->format.data[start] == '0' ? '0' : ' ';
    }
    parser->template->counter_count++;
    return add_piece(parser, piece);
}

static parlor_status parse_group(Parser *parser)
{
    Piece piece = {.kind = PIECE_GROUP};
    size_t start = parser->at;
    if (!accept_digits(parser, &piece.group))
        return mistake(parser, start, "expected {n}, {0} or a group's number; {{ is a brace");
    if (piece.group > parser->last_group)
        return mistake(parser, start, "the key has no such group%s",
                       parser->last_group ? "" : "; groups come from parentheses, with --regex");
    parser->template->group_count++;
    parser->template->highest_group = size_max(parser->template->highest_group, piece.group);
    return add_piece(parser, piece);
}

/* After "{": field "}" */
static parlor_status parse_field(Parser *parser)
{
    const Template *template = parser->template;
    size_t opening = parser->at - 1;
    if (!memchr(parser->format.data + opening, '}', parser->format.size - opening))
        return mistake(parser, opening, "this { is never closed; {{ is a brace");
    if (template->counter_count + template->group_count == TEMPLATE_MOST_FIELDS)
        return mistake(parser, opening, "there can be at most %d fields", TEMPLATE_MOST_FIELDS);
    TRY(accept(parser, SPAN("n")) ? parse_counter(parser) : parse_group(parser));
    return accept(parser, SPAN("}")) ? PARLOR_OK : mistake(parser, parser->at, "expected }");
}

static parlor_status parse_next(Parser *parser)
{
    char first = parser->format.data[parser->at];
    if (accept(parser, SPAN("{{")) || accept(parser, SPAN("}}")))
        return add_text(parser, first);
    if (first == '}')
        return mistake(parser, parser->at, "this } closes nothing; }} is a brace");
    parser->at++;
    return first == '{' ? parse_field(parser) : add_text(parser, first);
}

parlor_status template_parse(Template *template, Span format, size_t last_group,
                             parlor_error *error)
{
    *template = (Template){0};
    /* All at once, so that the text never moves. */
    if (!buffer_reserve(&template->text, format.size + 1))
        return error_memory(error);
    Parser parser = {template, format, 0, last_group, error};
    while (parser.at < format.size)
        TRY(parse_next(&parser));
    return PARLOR_OK;
}

void template_free(Template *template)
{
    free(template->pieces.items);
    buffer_free(&template->text);
}

Span template_number(const Piece *piece, int64_t number, NumberText *scratch)
{
    char *end = scratch->bytes + sizeof scratch->bytes;
    char *start = end;
    uint64_t rest = counter_magnitude(number);
    do {
        start -= 2;
        memcpy(start, &kernel_digit_pairs[2 * (rest % 100)], 2);
        rest /= 100;
    } while (rest > 0);
    start += *start == '0';
    while (piece->padding == '0' && (size_t)(end - start) + (number < 0) < piece->width)
        *--start = '0';
    if (number < 0)
        *--start = '-';
    while ((size_t)(end - start) < piece->width)
        *--start = ' ';
    return (Span){start, (size_t)(end - start)};
}

size_t template_size(const Template *template, size_t piece_count, size_t key_size, int64_t number)
{
    Match match = {"", (size_t[]){0, key_size}, number};
    NumberText scratch;
    size_t size = 0;
    for (size_t i = 0; i < piece_count; i++)
        size += template_piece(&template->pieces.items[i], &match, &scratch).size;
    return size;
}

size_t template_find(const Template *template, PieceKind kind)
{
    size_t index = 0;
    while (index < template->pieces.count && template->pieces.items[index].kind != kind)
        index++;
    return index;
}
