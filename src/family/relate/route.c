#include "family/relate/route.h"

static const Heir *first_heir(const Climb *climb, Person ancestor)
{
    uint32_t first = climb->rungs[ancestor].first_heir;
    return first ? &climb->heirs[first - 1] : NULL;
}

static bool fill_line(Route *route, const Descent *descent, Kin kin, Person ancestor)
{
    *route = (Route){.top = kin.up_x, .other_top = NOBODY};
    if (!ARRAY_RESERVE(&route->stops, kin_distance(kin) + 1))
        return false;
    route->stops.count = kin_distance(kin) + 1;
    Stop *stops = route->stops.items;
    stops[route->top] = (Stop){ancestor};
    for (size_t at = route->top; at > 0; at--) {
        const Heir *heir = first_heir(&descent->from_x, stops[at].person);
        stops[at - 1] = (Stop){heir->child, MOVE_TO_CHILD, heir->kind};
    }
    for (size_t at = route->top; at + 1 < route->stops.count; at++) {
        const Heir *heir = first_heir(&descent->from_y, stops[at].person);
        stops[at] = (Stop){stops[at].person, MOVE_TO_PARENT, heir->kind};
        stops[at + 1] = (Stop){heir->child};
    }
    return true;
}

/* Whether the ancestor is the other parent of both people below the route's top. */
static bool shares_top(const Route *route, const Descent *descent, Person ancestor)
{
    if (route->other_top != NOBODY || route->top == 0 || route->top + 1 == route->stops.count)
        return false;
    const Stop *top = &route->stops.items[route->top];
    return row_has(adjacency_row(descent->walk.parents, top[-1].person), ancestor) &&
           row_has(adjacency_row(descent->walk.parents, top[1].person), ancestor);
}

static bool add_lines(Routes *routes, const Descent *descent, Kin kin)
{
    size_t first = routes->count;
    for (size_t i = 0; kin.times && i < descent->from_x.count; i++) {
        Person ancestor = descent->from_x.order[i];
        if (!descent_meets_at(descent, kin, ancestor))
            continue;
        size_t at = first;
        while (at < routes->count && !shares_top(&routes->items[at], descent, ancestor))
            at++;
        if (at < routes->count)
            routes->items[at].other_top = ancestor;
        else if (at < ROUTES_MOST &&
                 !fill_line(&routes->items[routes->count++], descent, kin, ancestor))
            return false;
    }
    return true;
}

static bool add_chain(Routes *routes, const Chains *chains, Person x)
{
    Route *route = &routes->items[routes->count++];
    *route = (Route){.is_chain = true, .other_top = NOBODY};
    for (Person at = x; at != NOBODY; at = chains->reaches[at].from) {
        const Reach *reach = &chains->reaches[at];
        if (!ARRAY_PUSH(&route->stops, (Stop){at, reach->move, reach->kind}))
            return false;
    }
    return true;
}

bool routes_find(Routes *routes, const Relater *relater)
{
    const Relationship *result = &relater->result;
    *routes = (Routes){0};
    if (!result->related)
        return true;
    if (relationship_is_chain(result))
        return add_chain(routes, &relater->chains, result->x);
    return add_lines(routes, &relater->legal, result->legal) &&
           add_lines(routes, &relater->blood, result->blood);
}

void routes_free(Routes *routes)
{
    for (size_t i = 0; i < routes->count; i++)
        free(routes->items[i].stops.items);
}

void route_add_role(Buffer *out, const Graph *graph, const Stop *stop)
{
    Sex sex = graph_sex(graph, stop->person);
    if (stop->role == MOVE_TO_PARTNER)
        words_for_partner(out, stop->kind, sex);
    else
        words_for_kin(
            out, (Kin){stop->role == MOVE_TO_CHILD, stop->role == MOVE_TO_PARENT, 1, stop->kind},
            sex);
}
