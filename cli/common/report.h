/* Errors, notices and progress, as standard error shows them. */
#ifndef PARLOR_CLI_REPORT_H
#define PARLOR_CLI_REPORT_H

#include "common/cli.h"

parlor_observer report_observer(Cli *cli);

#endif
