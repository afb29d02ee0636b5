# shellcheck shell=sh
# What a step of an apply came to, for the summary, for other steps' reports and for the command line's `results`.
# $KEPT/results/KEY starts with a line of: the id of the run, the apply, its start, its seconds, the outcome, and how
# many objects were not checked. For a failure, lines of "code|stage|cause|help <tab> text" follow.

# An apply is told from the next by Terraform's process.
name_apply() {
  KUBE_INSTALL_APPLY=$PPID
  if [ -r "/proc/$PPID/stat" ] && read -r result_stat <"/proc/$PPID/stat"; then
    # shellcheck disable=SC2086 # a list of numbers
    set -- ${result_stat##*") "}
    KUBE_INSTALL_APPLY=$PPID.${20-}
  fi
  export KUBE_INSTALL_APPLY
}

# Only a step that Terraform creates has the id of a run.
open_result() {
  leaf run && RESULT_RUN=$LEAF
  [ -n "$RESULT_RUN" ] && { [ -d "$KEPT/results" ] || mkdir -p "$KEPT/results" 2>/dev/null; } || return 0
  leaf key && RESULT_FILE=$KEPT/results/$LEAF
  echo "$RESULT_RUN $KUBE_INSTALL_APPLY $RESULT_FILE" >"$WORK/result"
  # It stands if this machine is lost.
  write_result unfinished
}

# write_result OUTCOME [LATE]: with LATE, as for `report`, the finding goes with it.
write_result() {
  [ -s "$WORK/result" ] || return 0
  read -r RESULT_RUN KUBE_INSTALL_APPLY RESULT_FILE <"$WORK/result"
  result_unchecked=0
  [ ! -s "$WORK/unchecked" ] || result_unchecked=$(($(sort -u "$WORK/unchecked" | wc -l)))
  read_clock
  {
    printf '%s\t%s\t%s\t%s\t%s\t%s\n' "$RESULT_RUN" "$KUBE_INSTALL_APPLY" "$STARTED" "$((NOW - STARTED))" "$1" \
      "$result_unchecked"
    [ -z "${2-}" ] || report result "$2"
  } >"$RESULT_FILE"
  [ "$1" = unfinished ] || true >"$WORK/result"
}

# Terraform prints no summary once a step has failed, so the report says which steps have passed so far.
note_other_steps() {
  [ -s "$WORK/result" ] || return 0
  note_table=$RUNTIME/steps/${KUBE_INSTALL_STEPS-}.tsv
  [ -r "$note_table" ] || return 0
  program base/passed "$note_table" "$KEPT"/results/* >>"$WORK/finding"
}
