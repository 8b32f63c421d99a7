#!/usr/bin/env bash
# Checks the NEON kernel under emulation.
set -euo pipefail
cd "$(dirname "$0")/../../../.."

for tool in aarch64-linux-gnu-gcc qemu-aarch64; do
    if ! command -v "$tool" >/dev/null; then
        echo "skipped: $tool is not installed"
        exit 77
    fi
done

program=$(mktemp)
trap 'rm -f "$program"' EXIT
aarch64-linux-gnu-gcc -std=c17 -D_GNU_SOURCE -O2 -Wall -Wextra -Wconversion -Werror -static \
    -Iinclude -Isrc -Itests -o "$program" src/number/search/{kernel*,needle}.c \
    tests/unit/number/{kernel_check,neon/main}.c
qemu-aarch64 "$program"
