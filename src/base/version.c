#include "parlor/core.h"

const char *parlor_version(void)
{
    return PARLOR_VERSION;
}
