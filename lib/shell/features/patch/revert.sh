# shellcheck shell=sh disable=SC2034,SC2153 # it shares the PATCH_ variables with patch.sh
# Takes a patch back, from its notes alone (see patch.sh).

# remove_patch NAMESPACE TYPE/NAME/INSTALLATION DETAIL
remove_patch() {
  [ "$3" != - ] || return 0
  revert_object=${2%/*}
  aim_patch reverting "${revert_object%/*}" "$1" "${revert_object#*/}"
  PATCH_HOME=$3 PATCH_NOTED=$3
  doing "$PATCH_STAGE"
  until revert_once; do :; done
}

revert_once() {
  look_at_object "$PATCH_TYPE" "$PATCH_NAMESPACE" "$PATCH_NAME"
  # The notes go with the object.
  IFS=$TAB read -r _ _ _ revert_namespace _ revert_uid _ <"$OUT" || return 0
  [ "$revert_namespace" = - ] || PATCH_HOME=$revert_namespace
  PATCH_SECRET=$MANAGER-$revert_uid
  read_notes
  [ -s "$WORK/patch.notes" ] || return 0
  if grep -q '"revert":true}$' "$WORK/patch.notes"; then restore_fields || return 1; fi
  persist "$PATCH_STAGE" kube_in "$PATCH_HOME" delete secret "$PATCH_SECRET" --ignore-not-found --wait=false
}

restore_fields() {
  PATCH_RESOURCE=$(sed 's/.*"resource":"\([^"]*\)","revert":true}$/\1/' "$WORK/patch.notes")
  if ! read_patched; then
    patch_setback
    return 1
  fi
  tree_program undo >"$WORK/patch.base"
  if tree_program delta wanted=patch.base >"$WORK/patch.delta"; then
    send_patch "$WORK/patch.delta" merge || return 1
    say "reverted $PATCH_TITLE"
  fi
  [ ! -s "$WORK/patch.left" ] ||
    say "left in $PATCH_TITLE, as someone else has changed it since: $(sort -u "$WORK/patch.left" | tr '\n' ' ')"
}
