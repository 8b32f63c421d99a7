#include "debate/debate.h"

#include "debate/keywords.h"
#include "text/fold.h"
#include "text/utf8.h"

/* Totals this close, relative to their size, differ only by rounding: 1/3 + 2/3 ties with 1. */
static const double tie_tolerance = 1e-12;

static parlor_status init(parlor_debate *debate, const parlor_cast *cast,
                          const parlor_debate_options *options, const parlor_observer *observer,
                          parlor_error *error)
{
    Random seeds = random_from_seed(options->seed);
    Random answers = random_from_seed(random_next(&seeds));
    Random questions = random_from_seed(random_next(&seeds));
    debate->bonuses = random_from_seed(random_next(&seeds));
    debate->fair = options->fair;
    TRY(moderator_init(&debate->moderator, options->questions, questions, observer, error));
    return composer_init(&debate->composer, cast, options, answers, error);
}

parlor_status parlor_debate_new(const parlor_cast *cast, const parlor_debate_options *options,
                                const parlor_observer *observer, parlor_debate **debate,
                                parlor_error *error)
{
    static const parlor_debate_options defaults = {0};
    *debate = NULL;
    parlor_debate *made = calloc(1, sizeof *made);
    if (!made)
        return error_memory(error);
    parlor_status status = init(made, cast, options ? options : &defaults, observer, error);
    if (status == PARLOR_OK)
        *debate = made;
    else
        parlor_debate_free(made);
    return status;
}

/* Replaces the debate's texts only once the new ones are made, since a caller may hand the old
 * ones back: as the same question again, or an answer as the next question. */
static parlor_status set_texts(parlor_debate *debate, const char *question, const char *answer,
                               parlor_error *error)
{
    Buffer texts[2] = {0};
    fold_composed(&texts[0], span_of(question));
    fold_composed(&texts[1], span_of(answer));
    Buffer *kept[2] = {&debate->question, &debate->answer};
    for (size_t i = 0; i < 2; i++) {
        buffer_clear(kept[i]);
        buffer_add(kept[i], buffer_span(&texts[i]));
        kept[i]->failed |= texts[i].failed;
        buffer_free(&texts[i]);
    }
    TRY(buffer_status(&debate->question, error));
    return buffer_status(&debate->answer, error);
}

parlor_status parlor_debate_say(parlor_debate *debate, int candidate, const char *question,
                                const char **answer, parlor_error *error)
{
    if (candidate != 1 && candidate != 2)
        return error_set(error, PARLOR_ERROR_ARGUMENT, "there is no candidate %d", candidate);
    TRY(composer_answer(&debate->composer, (size_t)candidate - 1, span_of(question),
                        &debate->answer, error));
    *answer = buffer_text(&debate->answer);
    return PARLOR_OK;
}

const char *parlor_debate_question(parlor_debate *debate)
{
    if (!debate->coming_question)
        debate->coming_question = moderator_ask(&debate->moderator);
    return debate->coming_question;
}

static void end_turn(parlor_debate *debate, double score)
{
    if (debate->side == 0) {
        debate->opening_score = score;
    } else {
        debate->totals[0] += debate->opening_score;
        debate->totals[1] += score;
    }
    if (debate->side == 1 || !debate->fair)
        debate->coming_question = NULL;
    debate->side ^= 1;
}

parlor_status debate_play(parlor_debate *debate, const char *question, const char *answer,
                          parlor_error *error)
{
    if (question && utf8_trim(span_of(question)).size == 0)
        return error_set(error, PARLOR_ERROR_ARGUMENT, "the question is empty");
    TRY(set_texts(debate, question ? question : parlor_debate_question(debate), answer, error));
    Span asked = buffer_span(&debate->question);
    if (!answer)
        TRY(composer_answer(&debate->composer, debate->side, asked, &debate->answer, error));
    TRY(score_text(&debate->score, buffer_span(&debate->answer), &debate->bonuses, error));
    debate->turn = (parlor_turn){
        .candidate = (int)debate->side + 1,
        .question = buffer_text(&debate->question),
        .answer = buffer_text(&debate->answer),
        .points = debate->score.points,
        .score = score_for_question(&debate->score, asked),
    };
    end_turn(debate, debate->turn.score);
    return PARLOR_OK;
}

parlor_status parlor_debate_turn(parlor_debate *debate, const char *question, const char *answer,
                                 const parlor_turn **turn, parlor_error *error)
{
    TRY(debate_play(debate, question, answer, error));
    *turn = &debate->turn;
    return keywords_shared(buffer_span(&debate->question), buffer_span(&debate->answer),
                           &debate->turn.content_words, &debate->turn.taken_up, error);
}

int parlor_debate_winner(const parlor_debate *debate, double totals[2])
{
    if (totals)
        memcpy(totals, debate->totals, sizeof debate->totals);
    double margin = tie_tolerance * debate->totals[0];
    double lead = debate->totals[1] - debate->totals[0];
    return lead > margin ? 1 : lead < -margin ? 2 : 0;
}

void debate_restart(parlor_debate *debate)
{
    composer_restart(&debate->composer);
    moderator_restart(&debate->moderator);
    debate->coming_question = NULL;
    debate->side = 0;
    debate->totals[0] = debate->totals[1] = 0;
}

void parlor_debate_free(parlor_debate *debate)
{
    if (!debate)
        return;
    composer_free(&debate->composer);
    moderator_free(&debate->moderator);
    buffer_free(&debate->question);
    buffer_free(&debate->answer);
    score_free(&debate->score);
    free(debate);
}
