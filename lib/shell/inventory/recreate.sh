# shellcheck shell=sh
# Deletes an object whose immutable field has changed, if its objectOptions allow and removal.sh would.

# recreate_object TYPE NAMESPACE NAME REQUEST: the next survey finds it gone, and claims its successor as created.
# shellcheck disable=SC2034 # removal.sh reads the mode
recreate_object() {
  recreate_stage="recreating ${1%%.*} $3" recreate_cause=$ERROR_CAUSE REMOVAL_MODE=recreate
  read_inventory
  true >"$WORK/members"
  true >"$WORK/removed"
  decide_removal - doomed type="$1" place="$2" name="$3" >"$WORK/tier" || refuse_as_told
  check_replacement "$4"
  say "$recreate_stage, as its objectOptions allow: $recreate_cause"
  set_targets_aside
  remove_tier
  restore_targets
  [ -s "$WORK/verified" ] ||
    fail KI216 "$recreate_stage" "it is not deleted: ${SPARED_FOR:-it is not the one that this stack created}" \
    'undo the change, or rename the object'
}

# The server validates an object before it finds that the name is taken. What the old one holds will be free by then.
check_replacement() {
  doing "$recreate_stage"
  until kube_send "$1" create --dry-run=server --validate=false -o name; do
    ! grep -q -E 'AlreadyExists|exceeded quota' "$ERR" || return 0
    classify
    case $ERROR_CAUSE in *'is already allocated') return 0 ;; esac
    setback "$(error_verdict)" KI216 "$recreate_stage" \
      "it is not deleted, as its replacement would be refused: $ERROR_CAUSE" "$(error_help)"
  done
}
