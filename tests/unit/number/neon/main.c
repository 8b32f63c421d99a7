/* The kernel checks without cmocka, which a cross-compiler does not have. */
#include "unit/number/kernel_check.h"

#include <stdio.h>
#include <string.h>

int main(void)
{
    const Kernel *kernel = kernel_at(0);
    bool agrees = kernel_searches_correctly(kernel) && kernel_expands_correctly(kernel);
    printf("%s: %s\n", kernel->name, agrees ? "agrees with the naive version" : "FAILED");
    return agrees && strcmp(kernel->name, "neon") == 0 ? 0 : 1;
}
