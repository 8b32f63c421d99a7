/* Turning the text of options and operands into values. */
#include "common/cli.h"

#include "base/hash.h"
#include "text/real.h"
#include "text/suggest.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

enum { FRESH_SEEDS = 1000000000 };

static const char *name_of(const Cli *cli, size_t option)
{
    return cli->program->options[option].name;
}

const char *cli_next_value(const Cli *cli, size_t option, size_t *cursor)
{
    while (*cursor < cli->given.count) {
        const CliGiven *given = &cli->given.items[(*cursor)++];
        if (given->option == option)
            return given->value ? given->value : "";
    }
    return NULL;
}

const char *cli_value(const Cli *cli, size_t option)
{
    const char *last = NULL;
    size_t cursor = 0;
    for (const char *value; (value = cli_next_value(cli, option, &cursor)) != NULL;)
        last = value;
    return last;
}

bool cli_has(const Cli *cli, size_t option)
{
    return cli_value(cli, option) != NULL;
}

parlor_status cli_integer(Cli *cli, size_t option, int64_t least, int64_t most, int64_t *value)
{
    const char *text = cli_value(cli, option);
    if (!text)
        return PARLOR_OK;
    char *end;
    errno = 0;
    intmax_t number = strtoimax(text, &end, 10);
    if (end == text || *end)
        return cli_usage(cli, "--%s takes a whole number, not '%s'", name_of(cli, option), text);
    if (errno == ERANGE || number < least || number > most)
        return cli_usage(cli, "--%s takes a number from %" PRId64 " to %" PRId64 ", not %s",
                         name_of(cli, option), least, most, text);
    *value = number;
    return PARLOR_OK;
}

parlor_status cli_real(Cli *cli, size_t option, double least, double most, double *value)
{
    const char *text = cli_value(cli, option);
    if (text && !(real_parse(span_of(text), value) && *value >= least && *value <= most))
        return cli_usage(cli, "--%s takes a number from %.15g to %.15g, not '%s'",
                         name_of(cli, option), least, most, text);
    return PARLOR_OK;
}

parlor_status cli_choice(Cli *cli, size_t option, size_t *index)
{
    const char *text = cli_value(cli, option);
    if (!text)
        return PARLOR_OK;
    const char *choices = cli->program->options[option].value;
    Suggestion suggestion = suggest_for(span_of(text));
    Span rest = span_of(choices);
    for (size_t i = 0; rest.size > 0; i++) {
        Span choice = span_take_until(&rest, '|');
        if (span_is_keyword(choice, text)) {
            *index = i;
            return PARLOR_OK;
        }
        suggest_consider(&suggestion, choice);
    }
    parlor_status status =
        cli_usage(cli, "--%s takes %s, not '%s'", name_of(cli, option), choices, text);
    suggest_append(&suggestion, &cli->error);
    return status;
}

parlor_status cli_seed(Cli *cli, size_t option, uint64_t *seed)
{
    const char *text = cli_value(cli, option);
    if (!text) {
        if (getentropy(seed, sizeof *seed) != 0)
            *seed = hash_mix((uint64_t)time(NULL) << 20 ^ (uint64_t)getpid());
        *seed %= FRESH_SEEDS;
        return PARLOR_OK;
    }
    char *end;
    errno = 0;
    *seed = strtoumax(text, &end, 10);
    if (text[0] < '0' || text[0] > '9' || *end || errno == ERANGE)
        return cli_usage(cli, "--%s takes a whole number from 0 to %" PRIu64 ", not '%s'",
                         name_of(cli, option), UINT64_MAX, text);
    return PARLOR_OK;
}

parlor_status cli_exclusive(Cli *cli, size_t one, size_t other)
{
    if (cli_has(cli, one) && cli_has(cli, other))
        return cli_usage(cli, "--%s cannot be used with --%s", name_of(cli, one),
                         name_of(cli, other));
    return PARLOR_OK;
}

void cli_join_operands(const Cli *cli, size_t first, Buffer *text)
{
    for (size_t i = first; i < cli->operand_count; i++)
        buffer_printf(text, "%s%s", i > first ? " " : "", cli->operands[i]);
}
