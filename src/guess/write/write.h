/* Writing a key, in each of its formats. */
#ifndef PARLOR_GUESS_WRITE_WRITE_H
#define PARLOR_GUESS_WRITE_WRITE_H

#include "base/output.h"
#include "guess/key.h"

parlor_status key_write(const Key *key, parlor_key_format format, Output *output,
                        parlor_error *error);

#endif
