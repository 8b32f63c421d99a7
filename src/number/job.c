#include "number/job.h"

#include "number/search/letters.h"
#include "number/words.h"
#include "text/utf8.h"

#include <inttypes.h>

enum {
    CHUNK_SIZE = 256 << 10, /* a chunk and its output stay in the second-level cache */
    LONGEST_UNDO = 256 << 10,
};

/* A stored job is these words, then the key, then the template. */
enum { STORED_FLAGS, STORED_START, STORED_STEP, STORED_KEY_SIZE, STORED_WORDS };
enum { IGNORE_CASE = 1, WHOLE_WORDS = 2, REGEX = 4, UNDO = 8, BYTES = 16, EVERY_FLAG = 31 };
enum { STORED_HEAD = STORED_WORDS * WORD_SIZE };

static parlor_status store(Job *job, Span key, Span format, bool is_regex, parlor_error *error)
{
    char head[STORED_HEAD];
    int flags = job->ignore_case * IGNORE_CASE | job->whole_words * WHOLE_WORDS | is_regex * REGEX |
                job->undo * UNDO | job->bytes * BYTES;
    words_put(head, STORED_FLAGS, (uint64_t)flags);
    words_put(head, STORED_START, (uint64_t)job->counter.start);
    words_put(head, STORED_STEP, (uint64_t)job->counter.step);
    words_put(head, STORED_KEY_SIZE, key.size);
    buffer_add(&job->stored, (Span){head, sizeof head});
    buffer_add(&job->stored, key);
    buffer_add(&job->stored, format);
    TRY(buffer_status(&job->stored, error));
    job->key = span_slice(buffer_span(&job->stored), STORED_HEAD, STORED_HEAD + key.size);
    job->format = span_from(buffer_span(&job->stored), STORED_HEAD + key.size);
    return PARLOR_OK;
}

static parlor_status compile_literal(Job *job, parlor_error *error)
{
    Span sought = job->key;
    if (job->ignore_case) {
        if (!utf8_is_valid(job->key))
            return error_set(error, PARLOR_ERROR_ARGUMENT, "to ignore case, the key must be UTF-8");
        job->folded_key = malloc(job->key.size);
        if (!job->folded_key)
            return error_memory(error);
        letters_fold(job->key, job->folded_key);
        sought.data = job->folded_key;
    }
    job->longest_replacement =
        template_size(&job->template, job->template.pieces.count, job->key.size, INT64_MIN);
    return needle_init(&job->needle, sought) ? PARLOR_OK : error_memory(error);
}

static bool may_join_word(const Job *job, const Piece *piece, bool precedes_match)
{
    Span text = piece->kind == PIECE_TEXT ? piece->text : job->key;
    return piece->kind == PIECE_COUNTER ||
           (precedes_match ? letters_word_before(text, text.size) : letters_word_after(text, 0));
}

/* "{0}{n}" makes "item2", which a job on whole words would also have passed over in the original.
 */
static bool hides_whole_word(const Job *job)
{
    const Piece *pieces = job->template.pieces.items;
    for (size_t i = 1; i < job->template.pieces.count; i++) {
        if ((pieces[i].kind == PIECE_GROUP && may_join_word(job, &pieces[i - 1], true)) ||
            (pieces[i - 1].kind == PIECE_GROUP && may_join_word(job, &pieces[i], false)))
            return true;
    }
    return false;
}

static parlor_status check_undo(const Job *job, parlor_error *error)
{
    if (job->regex)
        return error_set(error, PARLOR_ERROR_ARGUMENT, "only a literal key can be undone");
    if (job->template.group_count == 0)
        return error_set(error, PARLOR_ERROR_ARGUMENT,
                         "only a template that keeps the match, as {0}, can be undone");
    if (job->whole_words && hides_whole_word(job))
        return error_set(error, PARLOR_ERROR_ARGUMENT,
                         "cannot undo whole words when the template joins {0} to a letter, a digit "
                         "or _;\nsuch a word may have been in the text before the job");
    if (job->longest_replacement > LONGEST_UNDO)
        return error_set(error, PARLOR_ERROR_LIMIT, "a replacement of over %d KiB cannot be undone",
                         LONGEST_UNDO >> 10);
    return PARLOR_OK;
}

static parlor_status compile(Job *job, Span key, Span format, const parlor_number_rule *rule,
                             parlor_error *error)
{
    if (key.size == 0)
        return error_set(error, PARLOR_ERROR_ARGUMENT, "the key is empty");
    if (key.size > JOB_LONGEST_TEXT || format.size > JOB_LONGEST_TEXT)
        return error_set(error, PARLOR_ERROR_LIMIT, "the %s is longer than %d KiB",
                         key.size > JOB_LONGEST_TEXT ? "key" : "template", JOB_LONGEST_TEXT >> 10);
    TRY(store(job, key, format, rule->regex, error));
    if (rule->regex)
        TRY(regex_new(job->key, rule, &job->regex, error));
    size_t last_group = job->regex ? regex_group_count(job->regex) : 0;
    TRY(template_parse(&job->template, job->format, last_group, error));
    if (job->template.counter_count == 0)
        job->counter.step = 0;
    job->capacity = counter_capacity(job->counter);
    if (!job->regex)
        TRY(compile_literal(job, error));
    return job->undo ? check_undo(job, error) : PARLOR_OK;
}

static parlor_status create(Span key, Span format, const parlor_number_rule *rule, Job **job,
                            parlor_error *error)
{
    *job = malloc(sizeof **job);
    if (!*job)
        return error_memory(error);
    **job = (Job){
        .ignore_case = rule->ignore_case,
        .whole_words = rule->whole_words,
        .undo = rule->undo,
        .bytes = rule->bytes,
        .counter = {rule->start ? *rule->start : 1, rule->step ? *rule->step : 1},
        .kernel = kernel_at(0),
        .chunk_size = CHUNK_SIZE,
    };
    parlor_status status = compile(*job, key, format, rule, error);
    if (status != PARLOR_OK) {
        parlor_number_free(*job);
        *job = NULL;
    }
    return status;
}

parlor_status parlor_number_new(const char *key, size_t key_size, const parlor_number_rule *rule,
                                parlor_number_job **job, parlor_error *error)
{
    static const parlor_number_rule defaults;
    rule = rule ? rule : &defaults;
    Span format = rule->format ? span_of(rule->format) : SPAN("{0}({n})");
    return create((Span){key, key_size}, format, rule, job, error);
}

parlor_status job_restore(Span stored, Job **job, parlor_error *error)
{
    *job = NULL;
    if (stored.size < STORED_HEAD || words_get(stored.data, STORED_FLAGS) > EVERY_FLAG ||
        words_get(stored.data, STORED_KEY_SIZE) > stored.size - STORED_HEAD)
        return error_set(error, PARLOR_ERROR_INPUT, "the stored job is malformed");
    uint64_t flags = words_get(stored.data, STORED_FLAGS);
    int64_t start = (int64_t)words_get(stored.data, STORED_START);
    int64_t step = (int64_t)words_get(stored.data, STORED_STEP);
    size_t key_end = STORED_HEAD + (size_t)words_get(stored.data, STORED_KEY_SIZE);
    parlor_number_rule rule = {
        .start = &start,
        .step = &step,
        .ignore_case = flags & IGNORE_CASE,
        .whole_words = flags & WHOLE_WORDS,
        .regex = flags & REGEX,
        .undo = flags & UNDO,
        .bytes = flags & BYTES,
    };
    return create(span_slice(stored, STORED_HEAD, key_end), span_from(stored, key_end), &rule, job,
                  error);
}

void parlor_number_free(parlor_number_job *job)
{
    if (!job)
        return;
    buffer_free(&job->stored);
    template_free(&job->template);
    regex_free(job->regex);
    needle_free(&job->needle);
    free(job->folded_key);
    free(job);
}

uint64_t job_replacements_size(const Job *job, uint64_t first, uint64_t count)
{
    uint64_t total = 0;
    while (count > 0) {
        uint64_t alike = counter_same_width(job->counter, first);
        alike = alike < count ? alike : count;
        uint64_t size = template_size(&job->template, job->template.pieces.count, job->key.size,
                                      counter_value(job->counter, first));
        if (__builtin_mul_overflow(size, alike, &size) ||
            __builtin_add_overflow(total, size, &total))
            return UINT64_MAX;
        first += alike;
        count -= alike;
    }
    return total;
}

parlor_status job_check_capacity(const Job *job, uint64_t first, uint64_t count, const char *path,
                                 parlor_error *error)
{
    if (first <= job->capacity && count <= job->capacity - first)
        return PARLOR_OK;
    return error_at(error, PARLOR_ERROR_LIMIT, path, 0,
                    "the counter would overflow 64 bits after %" PRId64 ", at match %" PRIu64,
                    counter_value(job->counter, job->capacity - 1), job->capacity + 1);
}
