# shellcheck shell=sh
# The phase between reading a source and writing it: finds whose its objects are, and makes them ready to be ours.

# survey_objects ROWS TABLE [RELEASE ORIGIN APPLIES]: runs survey.awk, and leaves its claims in $WORK/claims. It writes
# nothing to the cluster. APPLIES says whether the source's tool applies on the server.
survey_objects() {
  survey_rows=$1 survey_table=$2
  set -- release="${3:--}" release_origin="${4-}" applies="${5:-yes}" "$WORK/entries"
  [ "$1" = release=- ] || set -- "$@" "$WORK/stored.table"
  program lifecycle/survey "$@" "$survey_rows" "$survey_table" >"$WORK/claims" && return
  if [ "$survey_rows" = "$OUT" ]; then survey_rows=$WORK/rows && mv "$OUT" "$survey_rows"; fi
  read_inventory
  program lifecycle/survey informed=yes "$@" "$WORK/inventory" "$survey_rows" "$survey_table" >"$WORK/claims" || refuse_as_told
}

refuse_as_told() {
  { read -r refuse_stage && read -r refuse_cause && read -r refuse_help; } <"$WORK/refusal"
  fail "$refuse_stage" "$refuse_cause" "$refuse_help"
}

# Stores the survey's claims, and then makes its changes. Fails, after a pause, if the objects must be surveyed again.
settle_survey() {
  merge_claims <"$WORK/claims"
  save_record
  send_patches || return 1
  relay_notices
  release_fields "$WORK/stopped" "$MANAGER-stop" && return
  kube_setback 'starting what was stopped'
  return 1
}

# take_over_entry TYPE NAMESPACE NAME: ends the step if another stack still declares what takeOwnership is to take.
take_over_entry() {
  read_inventory
  program lifecycle/rival type="$1" place="$2" name="$3" "$WORK/inventory" || refuse_as_told
}

relay_notices() {
  [ -s "$WORK/notices" ] || return 0
  relay <"$WORK/notices"
  true >"$WORK/notices"
}
