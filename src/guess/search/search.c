#include "guess/search/search.h"

enum {
    FRAME_WORK = 40,
    PREFETCHED = 8,
    /* Tree sizes: each question counts this, and one for each class that it is asked of. */
    QUESTION_SIZE = 64,
    LARGEST_SIZE = 1 << 26, /* beyond what a table without uncertain cells could need */
};

typedef struct {
    SetKey key;
    uint32_t count;
    unsigned depth;
    unsigned effort;
    Cost limit;
    Known known;
} Task;

/* A set that is being searched. Frames take the place of recursion. */
typedef struct Frame {
    Task task;
    Cost floor; /* the least that any question so far could cost */
    size_t first_choice;
    size_t next_choice;
    size_t first_trait;
    unsigned tried;

    /* The question being tried. */
    bool trying;
    Choice choice;
    unsigned effort;
    Known sides[2];
    int first_side;
    int sides_begun;
    bool probing;
} Frame;

bool search_init(Search *search, size_t memo_slots)
{
    return splitter_init(&search->splitter, &search->problem) &&
           choices_init(&search->choices, &search->splitter, &search->meter) &&
           memo_init(&search->memo, memo_slots);
}

static bool must_stop(const Search *search)
{
    return meter_says_stop(&search->meter) || search->failed ||
           search->memo.trees.count >= search->most_trees;
}

/* What a tree must cost less than, to be of use. */
static Cost goal_of(const Search *search, const Task *task)
{
    if (search->any_tree && task->known.tree)
        return 0;
    return cost_min(task->limit, memo_cost(&search->memo, task->known.tree));
}

static bool is_open(const Search *search, const Task *task)
{
    return task->known.lower < goal_of(search, task) &&
           !(task->known.tree && task->effort < task->known.efforts_spent);
}

/* A limit that no tree for the set could reach is no limit, and shares the memo's entry. */
static unsigned depth_for(size_t count, unsigned depth)
{
    return depth + 1 >= count ? DEPTH_ANY : depth;
}

static Known recall(const Search *search, const Side *side, unsigned depth)
{
    Known known = {side->lower, side->count == 1 ? TREE_LEAF : TREE_NONE};
    if (side->count > 1)
        memo_recall(&search->memo, side->key, depth_for(side->count, depth), &known);
    return known;
}

static void begin_choice(Frame *frame)
{
    const Side *sides = frame->choice.sides;
    /* The smaller side is soon solved, which tightens the limit for the other. */
    frame->first_side = sides[YES].count < sides[NO].count;
    frame->probing = false;
    frame->sides_begun = 0;
    frame->trying = true;
}

static void begin_with_best_tree(Search *search, Frame *frame, const Request *request)
{
    Tree best = *memo_tree(&search->memo, frame->task.known.tree);
    unsigned depth = depth_below(frame->task.depth);
    Tally sides[2];
    for (int answer = NO; answer <= YES; answer++) {
        size_t count = splitter_select(&search->splitter, frame->task.count, best.split, answer);
        sides[answer] = splitter_tally(&search->splitter, count);
    }
    frame->choice =
        choices_describe(&search->problem, request, best.split, &sides[NO], &sides[YES]);
    for (int answer = NO; answer <= YES; answer++) {
        Known *known = &frame->sides[answer];
        *known = recall(search, &frame->choice.sides[answer], depth);
        if (memo_cost(&search->memo, best.children[answer]) < memo_cost(&search->memo, known->tree))
            known->tree = best.children[answer];
    }
    frame->effort = frame->task.effort;
    frame->tried = 1;
    begin_choice(frame);
}

static void raise_lower(Frame *frame, Cost lower)
{
    frame->task.known.lower = cost_max(frame->task.known.lower, cost_min(lower, COST_INFINITE));
}

/* A set is at least as deep as any subset. */
static bool has_too_deep_subset(const Search *search, const Frame *frame)
{
    for (size_t i = frame->first_choice; i < search->choices.stack.count; i++) {
        for (int answer = NO; answer <= YES; answer++) {
            const Side *side = &search->choices.stack.items[i].sides[answer];
            if (recall(search, side, frame->task.depth).lower >= COST_INFINITE)
                return true;
        }
    }
    return false;
}

/* Bounds the set by ever dearer means, and lists its choices if it is still open. */
static void expand(Search *search, Frame *frame, size_t inherited_traits)
{
    Task *task = &frame->task;
    Tally set = splitter_tally(&search->splitter, task->count);
    meter_spend(&search->meter, FRAME_WORK + 3 * (uint64_t)set.count);
    if (!search->problem.equal_weights && set.core_count > 2 && !search->any_tree &&
        task->limit < COST_INFINITE / 2)
        raise_lower(frame,
                    splitter_huffman(&search->splitter, set.count) + set.weight - set.core_weight);
    if (!is_open(search, task))
        return;
    Request request = {set,
                       (unsigned)search->frames.count - 1,
                       task->depth,
                       set.count == 2 ? 0 : task->effort,
                       search->any_tree,
                       goal_of(search, task),
                       inherited_traits};
    Listing listing = choices_list(&search->choices, &request);
    search->failed |= search->choices.failed;
    if (!listing.splittable) {
        task->known.tree = TREE_LEAF;
        return;
    }
    raise_lower(frame,
                cost_max(listing.lower, set.count == 2 && !must_stop(search) ? set.weight : 0));
    frame->floor = listing.left_out;
    if (task->depth != DEPTH_ANY && is_open(search, task) && has_too_deep_subset(search, frame))
        raise_lower(frame, COST_INFINITE);
    if (is_open(search, task) && task->known.tree)
        begin_with_best_tree(search, frame, &request);
}

static void enter(Search *search, const Task *task)
{
    size_t inherited_traits = search->frames.count ? ARRAY_LAST(&search->frames).first_trait : 0;
    Frame *frame = &search->frames.items[search->frames.count++];
    frame->task = *task;
    frame->floor = 0;
    frame->first_choice = frame->next_choice = search->choices.stack.count;
    frame->first_trait = search->choices.traits.count;
    frame->tried = 0;
    frame->trying = false;
    expand(search, frame, inherited_traits);
}

static Cost least_cost(const Frame *frame)
{
    return frame->choice.cost + frame->sides[NO].lower + frame->sides[YES].lower;
}

static bool may_try_more(const Search *search, const Frame *frame)
{
    return !must_stop(search) && bounds_depth(frame->tried + 1) <= frame->task.effort;
}

/* Finds the next choice that could beat the goal. Those passed over still lower the floor. */
static bool choose_choice(Search *search, Frame *frame)
{
    const Choice *choices = search->choices.stack.items;
    size_t end = search->choices.stack.count;
    Cost goal = goal_of(search, &frame->task);
    unsigned depth = depth_below(frame->task.depth);
    if (frame->task.known.lower >= goal) {
        frame->floor = 0;
        return false;
    }
    while (frame->next_choice < end) {
        if (frame->next_choice + PREFETCHED < end) {
            memo_prefetch(&search->memo, choices[frame->next_choice + PREFETCHED].sides[NO].key);
            memo_prefetch(&search->memo, choices[frame->next_choice + PREFETCHED].sides[YES].key);
        }
        const Choice *choice = &choices[frame->next_choice++];
        frame->choice = *choice;
        frame->sides[NO] = recall(search, &choice->sides[NO], depth);
        frame->sides[YES] = recall(search, &choice->sides[YES], depth);
        search->meter.work += FRAME_WORK / 4;
        if (least_cost(frame) < goal && may_try_more(search, frame)) {
            frame->effort = frame->task.effort;
            if (frame->effort != EFFORT_EXACT)
                frame->effort -= bounds_depth(frame->tried + 1);
            frame->tried++;
            begin_choice(frame);
            return true;
        }
        frame->floor = cost_min(frame->floor, least_cost(frame));
    }
    return false;
}

static int current_side(const Frame *frame)
{
    return frame->sides_begun == 1 ? frame->first_side : !frame->first_side;
}

/* The next side of the choice that needs a search, unless the choice has failed already. */
static bool choose_side(Search *search, Frame *frame, Task *task)
{
    while (frame->sides_begun < 2 && !must_stop(search) && search->frames.count < SEARCH_DEEPEST) {
        frame->sides_begun++;
        int answer = current_side(frame);
        const Known *other = &frame->sides[!answer];
        Cost other_cost =
            frame->sides_begun == 1 ? other->lower : memo_cost(&search->memo, other->tree);
        const Side *side = &frame->choice.sides[answer];
        *task = (Task){side->key,
                       side->count,
                       depth_for(side->count, depth_below(frame->task.depth)),
                       frame->effort,
                       goal_of(search, &frame->task) - frame->choice.cost - other_cost,
                       frame->sides[answer]};
        if (task->known.lower >= task->limit)
            return false;
        if (is_open(search, task)) {
            splitter_select(&search->splitter, frame->task.count, frame->choice.split, answer);
            return true;
        }
    }
    return false;
}

/* A set is at least as deep as any subset. So if the smaller side has proved too deep, ask whether
 * it would be without this question too: that would rule out the whole set. */
static bool choose_probe(Search *search, Frame *frame, Task *task)
{
    const Side *side = &frame->choice.sides[frame->first_side];
    if (!search->any_tree || frame->probing || search->frames.count == SEARCH_DEEPEST ||
        frame->sides[frame->first_side].lower < COST_INFINITE)
        return false;
    frame->probing = true;
    *task = (Task){side->key,
                   side->count,
                   depth_for(side->count, frame->task.depth),
                   frame->effort,
                   COST_INFINITE,
                   recall(search, &(Side){side->key, 0, side->count}, frame->task.depth)};
    if (task->known.lower >= COST_INFINITE)
        raise_lower(frame, COST_INFINITE);
    if (!is_open(search, task))
        return false;
    splitter_select(&search->splitter, frame->task.count, frame->choice.split, frame->first_side);
    return true;
}

static void take_result(Frame *frame, Known result)
{
    if (!frame->probing)
        frame->sides[current_side(frame)] = result;
    else if (result.lower >= COST_INFINITE)
        raise_lower(frame, COST_INFINITE);
}

static void conclude_choice(Search *search, Frame *frame)
{
    Memo *memo = &search->memo;
    frame->trying = false;
    frame->floor = cost_min(frame->floor, least_cost(frame));
    if (search->frames.count == 1 && !search->has_opening) {
        search->opening = frame->choice.split;
        search->has_opening = true;
    }
    const Tree *no = memo_tree(memo, frame->sides[NO].tree);
    const Tree *yes = memo_tree(memo, frame->sides[YES].tree);
    Cost cost = frame->choice.cost + no->cost + yes->cost;
    uint64_t size = (uint64_t)no->size + yes->size + frame->task.count + QUESTION_SIZE;
    size_t height = 1 + size_max(no->height, yes->height);
    if (cost >= memo_cost(memo, frame->task.known.tree) || height > SEARCH_DEEPEST ||
        size > LARGEST_SIZE + (SEARCH_DEEPEST + QUESTION_SIZE) * search->problem.class_count)
        return;
    Tree tree = {cost,
                 frame->choice.split,
                 {frame->sides[NO].tree, frame->sides[YES].tree},
                 (uint32_t)size,
                 (uint16_t)height};
    if (ARRAY_PUSH(&memo->trees, tree))
        frame->task.known.tree = (TreeId)memo->trees.count - 1;
    else
        search->failed = true;
}

/* False when the frame has no more subsets to search. */
static bool advance(Search *search, Frame *frame, Task *task)
{
    while (frame->trying || choose_choice(search, frame)) {
        if ((!frame->probing && choose_side(search, frame, task)) ||
            choose_probe(search, frame, task))
            return true;
        conclude_choice(search, frame);
    }
    return false;
}

static Known leave(Search *search, Frame *frame)
{
    Task *task = &frame->task;
    /* A search for any tree leaves out questions that matter to the cost. */
    if (!search->any_tree || frame->floor >= COST_INFINITE)
        raise_lower(frame, frame->floor);
    bool unhindered = !must_stop(search) && !search->any_tree &&
                      memo_cost(&search->memo, task->known.tree) < task->limit;
    if (unhindered && task->known.efforts_spent <= task->effort)
        task->known.efforts_spent = task->effort + 1;
    search->failed |= !memo_store(&search->memo, task->key, task->count, task->depth, task->known);
    search->choices.stack.count = frame->first_choice;
    search->choices.traits.count = frame->first_trait;
    search->frames.count--;
    return task->known;
}

void search_run(Search *search, Pass pass, Known *known)
{
    size_t count = search->problem.class_count;
    Tally all = splitter_tally(&search->splitter, count);
    Side side = side_of(&all, pass.depth);
    Task task = {all.key,     all.count,  depth_for(count, pass.depth),
                 pass.effort, pass.limit, recall(search, &side, pass.depth)};
    task.known.lower = cost_max(task.known.lower, known->lower);
    if (memo_cost(&search->memo, known->tree) <= memo_cost(&search->memo, task.known.tree))
        task.known.tree = known->tree;
    *known = task.known;
    search->any_tree = pass.any_tree;
    search->failed |= !ARRAY_RESERVE(&search->frames, size_min(count, SEARCH_DEEPEST));
    if (search->failed || !is_open(search, &task))
        return;
    enter(search, &task);
    while (search->frames.count) {
        if (advance(search, &ARRAY_LAST(&search->frames), &task)) {
            enter(search, &task);
            continue;
        }
        *known = leave(search, &ARRAY_LAST(&search->frames));
        if (search->frames.count)
            take_result(&ARRAY_LAST(&search->frames), *known);
    }
}

void search_free(Search *search)
{
    free(search->frames.items);
    memo_free(&search->memo);
    choices_free(&search->choices);
    splitter_free(&search->splitter);
    problem_free(&search->problem);
}
