/* Numbers the steps of a recipe, in the file itself. */
#include <parlor/number.h>

#include <stdio.h>
#include <string.h>

static const char path[] = "number-example.txt";

static int fail(const char *message)
{
    fprintf(stderr, "%s: %s\n", path, message);
    return 1;
}

int main(void)
{
    FILE *file = fopen(path, "w+");
    if (!file || fputs("STEP boil\nSTEP steep\nSTEP pour\n", file) < 0 || fflush(file) != 0)
        return fail("cannot write");

    const char *key = "STEP";
    parlor_number_rule rule = {.format = "{n:02}."};
    parlor_number_job *job;
    parlor_number_result result;
    parlor_error error;
    parlor_status status = parlor_number_new(key, strlen(key), &rule, &job, &error);
    if (status == PARLOR_OK)
        status = parlor_number_file(job, path, NULL, NULL, &result, &error);
    parlor_number_free(job);

    if (status == PARLOR_OK) {
        printf("%llu matches\n", (unsigned long long)result.matches);
        /* It is still the same file, so the handle from before sees the new text. */
        rewind(file);
        for (int byte; (byte = getc(file)) != EOF;)
            putchar(byte);
    }
    fclose(file);
    remove(path);
    return status == PARLOR_OK ? 0 : fail(error.message);
}
