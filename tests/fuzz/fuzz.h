/* The entry point that each libFuzzer target defines. fuzz_NAME.c starts from seeds/NAME/. */
#ifndef PARLOR_TESTS_FUZZ_H
#define PARLOR_TESTS_FUZZ_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
