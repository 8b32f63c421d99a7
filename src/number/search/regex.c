#include "number/search/regex.h"

#include "base/buffer.h"
#include "number/search/regex_traits.h"
#include "text/utf8.h"

#include <stdlib.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum {
    LONGEST_LOOKBEHIND = 255,
    STRIDE = 2048, /* how many starting positions one call tries, so that it soon returns */
    BACKTRACK_LIMIT = 50 * 1000 * 1000,
    FIRST_STACK = 32 << 10,
};

/* Partial code reports when it runs into the end of a piece, at some cost in speed. */
typedef struct {
    pcre2_code *whole;
    pcre2_code *partial;
    bool is_machine_code;
} Program;

struct Regex {
    Program general;
    Program ascii; /* quicker where the text allows; may be empty */
    RegexTraits traits;
    bool is_utf8;
};

struct RegexSearch {
    const Regex *regex;
    const Program *program; /* for the present piece */
    bool is_partial;
    pcre2_match_data *match;
    pcre2_match_context *context;
    pcre2_jit_stack *stack;
};

static parlor_status compile(Span pattern, uint32_t flags, pcre2_code **code, parlor_error *error)
{
    pcre2_compile_context *context = pcre2_compile_context_create(NULL);
    if (!context)
        return error_memory(error);
    pcre2_set_newline(context, PCRE2_NEWLINE_ANYCRLF);
    int cause;
    size_t offset;
    pcre2_code_free(*code);
    *code = pcre2_compile((PCRE2_SPTR)pattern.data, pattern.size, flags, &cause, &offset, context);
    pcre2_compile_context_free(context);
    if (*code)
        return PARLOR_OK;
    if (cause == PCRE2_ERROR_HEAP_FAILED)
        return error_memory(error);
    PCRE2_UCHAR message[256];
    pcre2_get_error_message(cause, message, sizeof message);
    return error_in_text(error, PARLOR_ERROR_INPUT, pattern, offset, "bad pattern: %s",
                         (const char *)message);
}

static uint32_t pattern_number(const pcre2_code *code, uint32_t what)
{
    uint32_t number = 0;
    pcre2_pattern_info(code, what, &number);
    return number;
}

static void add_as_whole_word(Buffer *out, Span pattern, bool is_utf8)
{
    const char *word = is_utf8 ? "[\\p{L}\\p{M}\\p{N}_]" : "[\\w\\x80-\\xff]";
    buffer_printf(out, "(?<!%s)(?:", word);
    buffer_add(out, pattern);
    /* Ends an open \Q, and an open comment of the extended syntax. */
    buffer_printf(out, "\\E(?x)\n)(?!%s)", word);
}

static bool compile_to_machine_code(pcre2_code *code, uint32_t mode)
{
    size_t size = 0;
    return pcre2_jit_compile(code, mode) == 0 &&
           pcre2_pattern_info(code, PCRE2_INFO_JITSIZE, &size) == 0 && size > 0;
}

static parlor_status compile_program(Program *program, Span pattern, uint32_t flags,
                                     parlor_error *error)
{
    TRY(compile(pattern, flags, &program->whole, error));
    /* A line does start after the line break that ends a piece. */
    TRY(compile(pattern, flags | PCRE2_ALT_CIRCUMFLEX, &program->partial, error));
    program->is_machine_code = compile_to_machine_code(program->whole, PCRE2_JIT_COMPLETE) &&
                               compile_to_machine_code(program->partial, PCRE2_JIT_PARTIAL_HARD);
    return PARLOR_OK;
}

static parlor_status compile_as_asked(Program *program, Span pattern,
                                      const parlor_number_rule *rule, bool is_utf8,
                                      parlor_error *error)
{
    uint32_t flags = PCRE2_MULTILINE | PCRE2_USE_OFFSET_LIMIT | PCRE2_NEVER_BACKSLASH_C |
                     (rule->ignore_case ? PCRE2_CASELESS : 0) |
                     (is_utf8 ? PCRE2_MATCH_INVALID_UTF | PCRE2_UTF | PCRE2_UCP : PCRE2_NEVER_UTF);
    if (!rule->whole_words)
        return compile_program(program, pattern, flags, error);

    /* First as it was typed, so that the caret of an error points into that. */
    TRY(compile(pattern, flags, &program->whole, error));
    Buffer wrapped = {0};
    add_as_whole_word(&wrapped, pattern, is_utf8);
    parlor_status status = buffer_status(&wrapped, error);
    if (status == PARLOR_OK)
        status = compile_program(program, buffer_span(&wrapped), flags, error);
    buffer_free(&wrapped);
    return status;
}

static parlor_status prepare(Regex *regex, Span pattern, const parlor_number_rule *rule,
                             parlor_error *error)
{
    regex->is_utf8 = !rule->bytes;
    regex->traits = regex_traits(pattern);
    TRY(compile_as_asked(&regex->general, pattern, rule, regex->is_utf8, error));
    size_t unsplittable = regex_find_unsplittable(pattern);
    if (unsplittable < pattern.size)
        return error_in_text(
            error, PARLOR_ERROR_INPUT, pattern, unsplittable,
            "\\G and (*COMMIT) are not supported, since a file is searched in pieces");
    if (pattern_number(regex->general.whole, PCRE2_INFO_MAXLOOKBEHIND) > LONGEST_LOOKBEHIND)
        return error_set(error, PARLOR_ERROR_LIMIT, "a pattern may look back at most %d characters",
                         LONGEST_LOOKBEHIND);
    if (regex->is_utf8 && regex->traits.suits_ascii)
        (void)compile_as_asked(&regex->ascii, pattern, rule, false, NULL);
    return PARLOR_OK;
}

parlor_status regex_new(Span pattern, const parlor_number_rule *rule, Regex **regex,
                        parlor_error *error)
{
    *regex = calloc(1, sizeof **regex);
    if (!*regex)
        return error_memory(error);
    parlor_status status = prepare(*regex, pattern, rule, error);
    if (status != PARLOR_OK) {
        regex_free(*regex);
        *regex = NULL;
    }
    return status;
}

size_t regex_group_count(const Regex *regex)
{
    return pattern_number(regex->general.whole, PCRE2_INFO_CAPTURECOUNT);
}

void regex_free(Regex *regex)
{
    if (!regex)
        return;
    pcre2_code_free(regex->general.whole);
    pcre2_code_free(regex->general.partial);
    pcre2_code_free(regex->ascii.whole);
    pcre2_code_free(regex->ascii.partial);
    free(regex);
}

RegexSearch *regex_search_new(const Regex *regex)
{
    RegexSearch *search = calloc(1, sizeof *search);
    if (!search)
        return NULL;
    search->regex = regex;
    search->match = pcre2_match_data_create_from_pattern(regex->general.whole, NULL);
    search->context = pcre2_match_context_create(NULL);
    if (regex->general.is_machine_code)
        search->stack = pcre2_jit_stack_create(FIRST_STACK, REGEX_LARGEST_STACK, NULL);
    if (!search->match || !search->context || (regex->general.is_machine_code && !search->stack)) {
        regex_search_free(search);
        return NULL;
    }
    pcre2_jit_stack_assign(search->context, NULL, search->stack);
    pcre2_set_match_limit(search->context, BACKTRACK_LIMIT);
    pcre2_set_heap_limit(search->context, REGEX_LARGEST_STACK >> 10);
    return search;
}

void regex_search_free(RegexSearch *search)
{
    if (!search)
        return;
    pcre2_match_data_free(search->match);
    pcre2_match_context_free(search->context);
    pcre2_jit_stack_free(search->stack);
    free(search);
}

/* Leaves out a last character that may be incomplete, and a CR that a LF may follow. */
static size_t settled_size(Span text, size_t at)
{
    size_t end = text.size;
    while (end > at && text.size - end < UTF8_LONGEST && utf8_continues(text.data[end - 1]))
        end--;
    bool is_open =
        end > at && ((unsigned char)text.data[end - 1] >= 0xC0 || text.data[end - 1] == '\r');
    return is_open ? end - 1 : text.size;
}

RegexCursor regex_start(RegexSearch *search, Span text, size_t at, bool is_last)
{
    const Regex *regex = search->regex;
    const char *last_break =
        regex->traits.stays_in_line ? memrchr(text.data + at, '\n', text.size - at) : NULL;
    if (!is_last)
        text.size = last_break ? (size_t)(last_break - text.data) + 1 : settled_size(text, at);
    search->is_partial = !is_last && !last_break;
    bool is_ascii = regex->ascii.is_machine_code && utf8_is_ascii(text);
    search->program = is_ascii ? &regex->ascii : &regex->general;
    return (RegexCursor){text, is_last, is_ascii, at};
}

/* The first position from `at` on that splits neither a character nor a CR LF. */
static size_t next_border(const Regex *regex, Span text, size_t at)
{
    while (at < text.size && regex->is_utf8 && utf8_continues(text.data[at]))
        at++;
    return at + (at < text.size && text.data[at] == '\n' && text.data[at - 1] == '\r');
}

static int match(RegexSearch *search, const RegexCursor *cursor, size_t last_start)
{
    const Program *program = search->program;
    uint32_t flags = (search->is_partial ? PCRE2_PARTIAL_HARD : 0) |
                     (cursor->after_empty ? PCRE2_NOTEMPTY_ATSTART : 0);
    pcre2_set_offset_limit(search->context, last_start);
    return (program->is_machine_code ? pcre2_jit_match : pcre2_match)(
        search->is_partial ? program->partial : program->whole, (PCRE2_SPTR)cursor->text.data,
        cursor->text.size, cursor->at, flags, search->match, search->context);
}

static void skip_to(RegexCursor *cursor, size_t at)
{
    cursor->after_empty &= at == cursor->at;
    cursor->at = at;
}

RegexStep regex_next(RegexSearch *search, RegexCursor *cursor)
{
    size_t size = cursor->text.size;
    size_t stop = size;
    if (search->regex->traits.ignores_start && size - cursor->at > STRIDE)
        stop = next_border(search->regex, cursor->text, cursor->at + STRIDE);
    int found = match(search, cursor, stop);
    const size_t *groups = pcre2_get_ovector_pointer(search->match);
    if (found == PCRE2_ERROR_NOMATCH) {
        skip_to(cursor, stop);
        return stop < size ? REGEX_NOT_YET : REGEX_EXHAUSTED;
    }
    if (found == PCRE2_ERROR_PARTIAL || (found >= 0 && groups[1] == size && !cursor->is_last)) {
        skip_to(cursor, pcre2_get_startchar(search->match));
        return REGEX_EXHAUSTED;
    }
    if (found == PCRE2_ERROR_JIT_STACKLIMIT || found == PCRE2_ERROR_HEAPLIMIT)
        return REGEX_TOO_DEEP;
    if (found < 0)
        return found == PCRE2_ERROR_NOMEMORY ? REGEX_NO_MEMORY : REGEX_RUNAWAY;
    cursor->groups = groups;
    cursor->after_empty = groups[0] == groups[1];
    cursor->at = groups[1];
    return REGEX_MATCH;
}
