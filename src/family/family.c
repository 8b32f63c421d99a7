#include "family/family.h"

#include "embedded.h"
#include "family/read/read.h"

typedef struct {
    Source *people;
    Source *rules; /* may be NULL */
    const parlor_family_options *options;
    const parlor_observer *observer;
    Findings *findings;
    parlor_error *error;
} Loading;

static parlor_status read_rules_file(Statements *statements, const char *path,
                                     const Loading *loading)
{
    Source source;
    parlor_status status = source_open(&source, path, loading->error);
    if (status == PARLOR_OK)
        status = statements_read(statements, &source, loading->observer, loading->error);
    source_close(&source);
    return status;
}

static parlor_status load_rules(Program *program, const Loading *loading)
{
    Source built_in = source_from_memory("built-in rules", embedded_family_relationships_rules);
    TRY(statements_read(&program->statements, &built_in, NULL, loading->error));
    if (loading->rules)
        TRY(statements_read(&program->statements, loading->rules, NULL, loading->error));
    for (const char *const *path = loading->options->rules; path && *path; path++)
        TRY(read_rules_file(&program->statements, *path, loading));
    return program_compile(program, loading->observer, loading->error);
}

static parlor_status fill(parlor_family *family, const Loading *loading)
{
    Findings *findings = loading->findings;
    family->directory.graph = &family->graph;
    family->relater.graph = &family->graph;
    family->program = (Program){&family->graph, &family->directory, &family->traits};
    TRY(graph_read(&family->graph, loading->people, loading->options->parent_first, findings,
                   loading->observer, loading->error));
    if (!findings->keep_all)
        TRY(findings_report(findings, loading->people->name, loading->observer, loading->error));
    if (findings->counts[FINDING_LOOP])
        return PARLOR_OK;
    TRY(traits_load(&family->traits, loading->options->traits, &family->graph, &family->directory,
                    loading->observer, loading->error));
    /* The caller's observer need not outlive the loading. */
    family->directory.observer = loading->observer;
    parlor_status status = load_rules(&family->program, loading);
    family->directory.observer = NULL;
    return status;
}

static parlor_status load(Loading loading, parlor_family **family)
{
    static const parlor_family_options defaults = {0};
    Findings reported = {0};
    loading.options = loading.options ? loading.options : &defaults;
    loading.findings = loading.findings ? loading.findings : &reported;
    *family = array_new(1, sizeof **family);
    parlor_status status = *family ? fill(*family, &loading) : error_memory(loading.error);
    findings_free(&reported);
    if (status != PARLOR_OK) {
        parlor_family_free(*family);
        *family = NULL;
    }
    return status;
}

parlor_status family_from_sources(Source *people, Source *rules, parlor_family **family,
                                  parlor_error *error)
{
    return load((Loading){people, rules, .error = error}, family);
}

parlor_status family_check(const char *path, const parlor_family_options *options,
                           const parlor_observer *observer, Findings *findings,
                           parlor_family **family, parlor_error *error)
{
    Source source = source_from_memory("built-in family", embedded_family_default_json);
    parlor_status status = path ? source_open(&source, path, error) : PARLOR_OK;
    *family = NULL;
    if (findings)
        *findings = (Findings){.keep_all = true};
    if (status == PARLOR_OK)
        status = load((Loading){&source, NULL, options, observer, findings, error}, family);
    source_close(&source);
    return status;
}

parlor_status parlor_family_load(const char *path, const parlor_family_options *options,
                                 const parlor_observer *observer, parlor_family **family,
                                 parlor_error *error)
{
    return family_check(path, options, observer, NULL, family, error);
}

void parlor_family_free(parlor_family *family)
{
    if (!family)
        return;
    free(family->ancestors.items);
    relater_free(&family->relater);
    program_free(&family->program);
    traits_free(&family->traits);
    directory_free(&family->directory);
    graph_free(&family->graph);
    free(family);
}
