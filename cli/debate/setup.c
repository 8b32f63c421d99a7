#include "commands.h"

#include "debate/cast.h"
#include "debate/words.h"
#include "text/lines.h"

enum { USUAL_ROUNDS = 4, MOST_ROUNDS = 1000000, MOST_PIPED_BYTES = 1 << 20 };

parlor_status setup_read(Cli *cli, Setup *setup)
{
    int64_t rounds = USUAL_ROUNDS;
    int64_t max_chars = 0;
    *setup = (Setup){.options = {
                         .questions = cli_value(cli, OPTION_QUESTIONS),
                         .fair = cli_has(cli, OPTION_FAIR),
                         .topical = cli_has(cli, OPTION_TOPICAL),
                         .smooth = cli_has(cli, OPTION_SMOOTH),
                     }};
    TRY(cli_integer(cli, OPTION_ROUNDS, 1, MOST_ROUNDS, &rounds));
    TRY(cli_integer(cli, OPTION_MAX_CHARS, 1, INT32_MAX, &max_chars));
    TRY(cli_seed(cli, OPTION_SEED, &setup->options.seed));
    setup->rounds = (size_t)rounds;
    setup->options.max_chars = (size_t)max_chars;
    return parlor_cast_load(cli_value(cli, OPTION_DATA), &cli->observer, &setup->cast, &cli->error);
}

parlor_status setup_read_text(Cli *cli, Buffer *text)
{
    if (cli->operand_count != 1 || strcmp(cli->operands[0], "-") != 0) {
        cli_join_operands(cli, 0, text);
        return buffer_status(text, &cli->error);
    }
    Source source;
    Buffer piped = {0};
    parlor_status status = source_open(&source, "-", &cli->error);
    if (status == PARLOR_OK)
        status = lines_read_all(&source, MOST_PIPED_BYTES, &cli->observer, &piped, &cli->error);
    words_add_tidy(text, buffer_span(&piped));
    buffer_free(&piped);
    source_close(&source);
    return status == PARLOR_OK ? buffer_status(text, &cli->error) : status;
}

parlor_status setup_keep_apart(Cli *cli, const char *folder, const char *path)
{
    Buffer found = {0};
    parlor_status status = PARLOR_OK;
    for (size_t file = 0; folder && status == PARLOR_OK && file < CAST_FILES; file++) {
        cast_find_file(&found, folder, file);
        status = found.failed ? error_memory(&cli->error)
                              : output_spare_input(path, buffer_text(&found), &cli->error);
    }
    buffer_free(&found);
    return status;
}
