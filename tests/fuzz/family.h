/* What the fuzz targets for families share: putting whatever was loaded to work. */
#ifndef PARLOR_TESTS_FUZZ_FAMILY_H
#define PARLOR_TESTS_FUZZ_FAMILY_H

#include "family/family.h"
#include "family/relate/chart.h"
#include "family/relate/ways.h"
#include "family/rules/proof.h"

#define FUZZ_PEDIGREE                                                                              \
    SPAN("id,father,mother,sex\nAl,0,0,M\nBea,0,0,F\nCy,Al,Bea,M\nDi,Al,Bea,F\nEd,Cy,Di,M\n")

static inline parlor_family *fuzz_load(Span people, Span rules)
{
    Source sources[] = {source_from_memory("family", people), source_from_memory("rules", rules)};
    parlor_family *family;
    parlor_error error;
    (void)family_from_sources(&sources[0], &sources[1], &family, &error);
    source_close(&sources[0]);
    source_close(&sources[1]);
    return family;
}

static inline parlor_status fuzz_explain(void *query, const Person *answer)
{
    Proof proof = {0};
    Buffer text = {0};
    if (proof_find(&proof, query, answer, NULL) == PARLOR_OK) {
        for (size_t i = 0; i < proof.count; i++)
            proof_add_line(&text, ((Query *)query)->program->graph, &proof.items[i]);
    }
    free(proof.items);
    buffer_free(&text);
    return PARLOR_ERROR_CANCELLED;
}

static inline void fuzz_ask(parlor_family *family, Span question)
{
    Query query;
    parlor_error error;
    if (query_compile(&query, &family->program, question, &error) == PARLOR_OK)
        (void)query_run(&query, fuzz_explain, &query, &error);
    query_free(&query);
}

static inline void fuzz_relate(parlor_family *family)
{
    Relater *relater = &family->relater;
    Person count = (Person)size_min(family->graph.count, 6);
    for (Person pair = 0; pair < count * count; pair++) {
        Ways ways;
        Buffer chart = {0};
        if (relate_pair(relater, pair / count, pair % count, NULL) != PARLOR_OK ||
            ways_count(&ways, relater, 3, NULL) != PARLOR_OK ||
            chart_add(&chart, relater, NULL) != PARLOR_OK)
            abort();
        bool distinct_kin = relater->result.blood.times && pair / count != pair % count;
        if ((ways.count > 0) != distinct_kin || !(relater->result.kinship <= 1))
            abort();
        ways_free(&ways);
        buffer_free(&chart);
    }
}

static inline void fuzz_family(Span file)
{
    parlor_family *family = fuzz_load(file, SPAN(""));
    if (family) {
        fuzz_relate(family);
        fuzz_ask(family, SPAN("cousin(?x, ?y) | spouse(?x, a)"));
    }
    parlor_family_free(family);
}

#endif
