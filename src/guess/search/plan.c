#include "guess/search/plan.h"

#include "base/clock.h"

#include <math.h>
#include <stdio.h>

enum {
    LEAST_TURN = 20 * 1000,
    MOST_EFFORT = 40,
    MOST_FIRST_TREES = 1 << 20,
    UNHURRIED_WORK = 1000 * 1000, /* a few milliseconds, granted whatever the time limit */
};

static const double hurry_share = 0.5;        /* of the time limit, if there is no tree yet */
static const double depth_share = 0.7;        /* for finding the least worst case */
static const double grace_seconds = 0.25;     /* for a first tree, where that may be endless */
static const double seconds_per_size = 25e-9; /* to write a tree out */

typedef struct {
    Search *search;
    const Aim *aim;
    Known best;
    unsigned depth; /* that `best.lower` is about */
    unsigned least_depth;
} Plan;

static const Tree *best_tree(const Plan *plan)
{
    return memo_tree(&plan->search->memo, plan->best.tree);
}

static bool has_time(const Plan *plan)
{
    return !plan->search->meter.expired && !plan->search->failed;
}

static void set_deadline(Plan *plan, double share)
{
    Meter *meter = &plan->search->meter;
    double seconds = plan->aim->seconds - best_tree(plan)->size * seconds_per_size;
    meter->hurry_time = INFINITY;
    meter->stop_time = plan->aim->started + share * seconds;
    meter_look(meter);
}

/* Runs a pass with at most `work`. False if it was cut short. */
static bool run(Plan *plan, Pass pass, uint64_t work, Known *known)
{
    Search *search = plan->search;
    Meter *meter = &search->meter;
    Memo *memo = &search->memo;
    if (memo->trees.count >= search->most_trees) {
        search->failed |= !memo_keep_only(memo, &plan->best.tree);
        search->most_trees = memo->trees.count + memo->most / 2;
    }
    snprintf(meter->stage, sizeof meter->stage, "total %.10g (at least %.10g), worst %u; searching",
             (double)best_tree(plan)->cost * search->problem.unit,
             (double)plan->best.lower * search->problem.unit, best_tree(plan)->height);
    meter->most_work = work == UINT64_MAX ? work : meter->work + work;
    search_run(search, pass, known);
    return !meter_says_stop(meter) && memo->trees.count < search->most_trees;
}

static parlor_status find_first_tree(Plan *plan, parlor_error *error)
{
    Search *search = plan->search;
    const Aim *aim = plan->aim;
    bool may_be_endless = search->problem.uncertain;
    search->meter = (Meter){aim->observer, "finding a first key",   aim->started,
                            aim->seconds,  .most_work = UINT64_MAX, .next_look = UNHURRIED_WORK};
    search->meter.hurry_time = aim->started + hurry_share * aim->seconds;
    search->meter.stop_time =
        may_be_endless ? fmax(aim->started + aim->seconds, clock_seconds()) + grace_seconds
                       : INFINITY;
    search->most_trees = MOST_FIRST_TREES + 2 * search->problem.class_count;
    search_run(search, (Pass){DEPTH_ANY, 0, COST_INFINITE}, &plan->best);
    search->most_trees = search->memo.trees.count + search->memo.most / 2;
    if (plan->best.tree || search->failed || search->meter.cancelled)
        return PARLOR_OK;
    if (may_be_endless)
        return error_set(error, PARLOR_ERROR_LIMIT,
                         "the key is too large%s: a row with unknown cells or alternatives follows "
                         "both answers\nleave out the columns that have the most of them",
                         search->meter.expired ? " for the time limit" : "");
    return error_set(error, PARLOR_ERROR_LIMIT,
                     "the key would ask over %d questions in a row, about one value after another\n"
                     "leave out the columns with thousands of values, or allow set questions",
                     SEARCH_DEEPEST);
}

/* The proving pass gets more of the time once the improving pass stops finding anything. */
static uint64_t turn_for_proof(uint64_t improving_work, bool improved)
{
    return LEAST_TURN + (improved ? improving_work / 2 : 4 * improving_work);
}

/* True if the pass was not cut short. */
static bool try_depth(Plan *plan, unsigned depth, unsigned effort, uint64_t work)
{
    Known found = {0};
    bool finished = run(plan, (Pass){depth, effort, COST_INFINITE, true}, work, &found);
    if (found.tree)
        plan->best.tree = found.tree;
    else if (found.lower >= COST_INFINITE)
        plan->least_depth = depth + 1;
    return finished;
}

static bool depth_is_open(const Plan *plan)
{
    return has_time(plan) && plan->least_depth < best_tree(plan)->height;
}

static void minimise_depth(Plan *plan)
{
    const Meter *meter = &plan->search->meter;
    set_deadline(plan, depth_share);
    for (unsigned effort = 0; effort <= MOST_EFFORT && depth_is_open(plan);) {
        unsigned height = best_tree(plan)->height;
        uint64_t before = meter->work;
        try_depth(plan, height - 1, effort, UINT64_MAX);
        if (best_tree(plan)->height < height)
            continue;
        uint64_t end = meter->work + turn_for_proof(meter->work - before, effort < 3);
        for (bool raised = true; raised && depth_is_open(plan) && meter->work < end;) {
            unsigned depth = plan->least_depth;
            try_depth(plan, depth, EFFORT_EXACT, end - meter->work);
            raised = plan->least_depth > depth;
        }
        effort++;
    }
    plan->depth = best_tree(plan)->height;
    plan->best.efforts_spent = 0;
}

static bool total_is_open(const Plan *plan)
{
    return has_time(plan) && plan->best.lower < best_tree(plan)->cost;
}

/* False if an exact pass ended without a proof, as it may where set questions are only sampled. */
static bool raise_bound(Plan *plan, uint64_t work, Cost *step)
{
    const Meter *meter = &plan->search->meter;
    for (uint64_t end = meter->work + work; total_is_open(plan) && meter->work < end;) {
        Cost limit = cost_min(plan->best.lower + *step, best_tree(plan)->cost);
        uint64_t before = meter->work;
        if (!run(plan, (Pass){plan->depth, EFFORT_EXACT, limit}, end - before, &plan->best))
            break;
        if (plan->best.lower < cost_min(limit, best_tree(plan)->cost))
            return false;
        if (meter->work - before < work / 4)
            *step = cost_min(2 * *step, COST_INFINITE);
    }
    return true;
}

static void minimise_total(Plan *plan)
{
    const Meter *meter = &plan->search->meter;
    set_deadline(plan, 1);
    bool provable = true;
    Cost step = 0;
    for (unsigned effort = 1; total_is_open(plan) && (provable || effort <= MOST_EFFORT);
         effort++) {
        Cost cost = best_tree(plan)->cost;
        uint64_t before = meter->work;
        Pass pass = {plan->depth, (unsigned)size_min(effort, MOST_EFFORT), cost + 1};
        run(plan, pass, UINT64_MAX, &plan->best);
        Cost gap = best_tree(plan)->cost - plan->best.lower;
        step = cost_max(step / 2, gap / 64 + 1);
        uint64_t work = turn_for_proof(meter->work - before, best_tree(plan)->cost < cost);
        if (provable)
            provable = raise_bound(plan, effort > MOST_EFFORT ? UINT64_MAX / 2 : work, &step);
    }
}

parlor_status plan_search(Search *search, const Aim *aim, Outcome *outcome, parlor_error *error)
{
    Tally all = splitter_tally(&search->splitter, search->problem.class_count);
    Plan plan = {search, aim, .depth = DEPTH_ANY, .least_depth = bounds_depth(all.core_count)};
    if (all.core_count > 1)
        plan.best.lower =
            splitter_huffman(&search->splitter, all.count) + all.weight - all.core_weight;
    TRY(find_first_tree(&plan, error));
    if (plan.best.tree && aim->least_worst)
        minimise_depth(&plan);
    if (plan.best.tree)
        minimise_total(&plan);
    if (search->failed)
        return error_memory(error);
    if (search->meter.cancelled)
        return error_cancelled(error, NULL);
    *outcome = (Outcome){plan.best.tree, plan.best.lower, plan.least_depth};
    return PARLOR_OK;
}
