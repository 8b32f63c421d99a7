/* Stages two rounds between the built-in candidates, with the moderator asking. */
#include <parlor/debate.h>

#include <stdio.h>

static parlor_status stage(const parlor_cast *cast, parlor_debate *debate, parlor_error *error)
{
    for (int i = 0; i < 4; i++) {
        const parlor_turn *turn;
        parlor_status status = parlor_debate_turn(debate, NULL, NULL, &turn, error);
        if (status != PARLOR_OK)
            return status;
        printf("%s\n  %s: %s (%.2f)\n", turn->question, parlor_cast_name(cast, turn->candidate),
               turn->answer, turn->score);
    }
    int winner = parlor_debate_winner(debate, NULL);
    printf("The winner: %s\n", winner ? parlor_cast_name(cast, winner) : "nobody");
    return PARLOR_OK;
}

int main(void)
{
    parlor_debate_options options = {.seed = 7, .topical = true};
    parlor_cast *cast = NULL;
    parlor_debate *debate = NULL;
    parlor_error error;
    bool done = parlor_cast_load(NULL, NULL, &cast, &error) == PARLOR_OK &&
                parlor_debate_new(cast, &options, NULL, &debate, &error) == PARLOR_OK &&
                stage(cast, debate, &error) == PARLOR_OK;
    if (!done)
        fprintf(stderr, "%s\n", error.message);
    parlor_debate_free(debate);
    parlor_cast_free(cast);
    return done ? 0 : 1;
}
