#!/bin/sh
# Checks every shell file that git does not ignore. Whatever its first line says, all of lib/ must be POSIX sh.
set -eu
cd "$(dirname "$0")/.."

check() { # OPTION PATHSPEC...
  option=$1
  shift
  git ls-files -z --cached --others --exclude-standard -- "$@" | xargs -0 -r shellcheck --external-sources "$option"
}

if ! command -v shellcheck >/dev/null; then
  echo 'error: shellcheck is not on PATH: install it with your package manager' >&2
  exit 1
fi
status=0
check --shell=sh 'lib/*.sh' || status=1
check --severity=style '*.sh' .ci/run ':!lib' || status=1
exit "$status"
