#!/bin/sh
# Stands first on PATH as kubectl or helm: notes each start, and the step that made it, and then becomes the real one.
echo "$(cat "$KUBE_INSTALL_WORK/plan/name") $*" | head -n 1 >>"$NOTED_STARTS"
exec "$REAL_CLIENT" "$@"
