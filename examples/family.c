/* Asks three things of the built-in family. Pass a path to parlor_family_load() for your own. */
#include <parlor/family.h>

#include <stdio.h>

static bool print_answer(void *family, const size_t *people, size_t count)
{
    for (size_t i = 0; i < count; i++)
        printf("  %s\n", parlor_family_name(family, people[i]));
    return true;
}

static bool show(parlor_family *family, parlor_error *error)
{
    bool holds;
    if (parlor_family_is_parent(family, "Anita", "Paul", &holds, error) != PARLOR_OK)
        return false;
    printf("Anita is a parent of Paul: %s\n", holds ? "true" : "false");

    puts("Cousins of Eric who wear glasses:");
    if (parlor_family_ask(family, "cousin(?x, Eric) & glasses(?x)", print_answer, family, NULL,
                          error) != PARLOR_OK)
        return false;

    size_t max;
    size_t bill;
    parlor_relationship found;
    if (parlor_family_find(family, "Max", &max, error) != PARLOR_OK ||
        parlor_family_find(family, "Bill", &bill, error) != PARLOR_OK ||
        parlor_family_relate(family, max, bill, &found, error) != PARLOR_OK)
        return false;
    printf("Max is the %s of Bill; their kinship is %g\n", found.name, found.kinship);
    return true;
}

int main(void)
{
    parlor_family *family;
    parlor_error error;
    bool shown =
        parlor_family_load(NULL, NULL, NULL, &family, &error) == PARLOR_OK && show(family, &error);
    if (!shown)
        fprintf(stderr, "%s\n", error.message);
    parlor_family_free(family);
    return shown ? 0 : 1;
}
