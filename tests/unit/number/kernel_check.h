/* A kernel against naive loops, on seeded random texts. Each check prints what it finds wrong. */
#ifndef PARLOR_TESTS_KERNEL_CHECK_H
#define PARLOR_TESTS_KERNEL_CHECK_H

#include "number/search/kernel.h"

bool kernel_searches_correctly(const Kernel *kernel);
bool kernel_expands_correctly(const Kernel *kernel);

#endif
