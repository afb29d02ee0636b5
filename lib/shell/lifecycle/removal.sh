# shellcheck shell=sh
# Removes what decide.awk gives up. It works from the inventory, in one of three modes:
#   owner    one construct is destroyed
#   sweep    after an apply: what no construct declares any more
#   cleanup  the Cluster is destroyed: whatever is left, and the inventory itself
# $WORK/doomed is a table of: tier, proofs (common.awk), type, namespace, name, policy, detail.
# $WORK/removed lists what is known to be gone, and $WORK/members what Helm has in the releases that were asked about.

action_remove() {
  REMOVAL_MODE=$(setting "$1.mode")
  if skips_removal; then
    warn 'KUBE_INSTALL_SKIP_REMOVAL is set, so nothing is removed from the cluster'
    return
  fi
  doing 'reading the inventory'
  until load_inventory; do
    classify
    # A Cluster with nothing but gates never had an inventory, and its user need not be allowed to look for one.
    if [ "$ERROR_CLASS" = forbidden ] && ! flag "$1.inventory"; then return; fi
    [ "$ERROR_VERDICT" != pending ] || ERROR_VERDICT=suspect
    setback "$ERROR_VERDICT" 'reading the inventory' "$ERROR_CAUSE" \
      "$ERROR_HELP. If the cluster is gone for good, run again with KUBE_INSTALL_SKIP_REMOVAL=1"
  done
  keep_inventory
  true >"$WORK/removed"
  true >"$WORK/members"
  while decide_removal "$1" doomed >"$WORK/doomed" || refuse_as_told; do
    [ -s "$WORK/unlisted" ] || break
    list_members
  done
  relay_notices
  # Once a release is emptied, only the inventory knows its objects.
  [ ! -s "$WORK/members" ] || write_records "$1" listed
  [ ! -s "$WORK/shed" ] || shed_moved_objects
  [ ! -s "$WORK/moved" ] || hand_over_fields
  # shellcheck disable=SC2013 # a list of numbers
  for removal_tier in $(tab_awk '{ print $1 }' "$WORK/doomed" | sort -n -u); do
    tab_awk -v tier="$removal_tier" '$1 == tier' "$WORK/doomed" >"$WORK/tier"
    remove_tier
  done
  update_inventory "$1"
}

skips_removal() { [ -n "${KUBE_INSTALL_SKIP_REMOVAL-}" ] && { [ "$(setting actions.0.type)" = remove ] || flag actions.0.removes; }; }

# decide_removal PLACE OUTPUT [NAME=VALUE]...
decide_removal() {
  decide_at=$1 decide_output=$2
  shift 2
  program lifecycle/decide at="$decide_at" mode="$REMOVAL_MODE" output="$decide_output" "$@" "$WORK/inventory" "$WORK/members"
}

# An entry of type "@x" is no object. remove_x NAMESPACE NAME DETAIL POLICY undoes it, or returns 1 to leave it on record.
remove_tier() {
  remove_projects
  grep "$TAB@" "$WORK/tier" >"$WORK/special"
  while IFS=$TAB read -r _ _ tier_type tier_namespace tier_name tier_policy tier_detail <&6; do
    "remove_${tier_type#@}" "$tier_namespace" "$tier_name" "$tier_detail" "$tier_policy" || continue
    printf '%s\t%s\t%s\n' "$tier_type" "$tier_namespace" "$tier_name" >>"$WORK/removed"
  done 6<"$WORK/special"
  # shellcheck disable=SC2013 # names hold no blanks
  for tier_namespace in $(grep -v "$TAB@" "$WORK/tier" | tab_awk '{ print $4 }' | sort -u); do
    tab_awk -v place="$tier_namespace" '$4 == place "" && $3 !~ /^@/' "$WORK/tier" >"$WORK/group"
    delete_group "$tier_namespace"
  done
  await_targets
}

# delete_group NAMESPACE: deletes those of $WORK/group that are still the objects we created, and adds a gate for each.
delete_group() {
  look_at_group "$1"
  verify_group "$OUT"
  include_operators
  [ -s "$WORK/verified" ] || return 0
  program lifecycle/deletion "$WORK/verified" >"$WORK/deleting"
  delete_objects "$WORK/deleting"
}

# verify_group ROWS: lists in $WORK/verified those of $WORK/group that may go.
verify_group() {
  program lifecycle/verify "$WORK/inventory" "$1" "$WORK/group" >"$WORK/verified"
  relay_notices
  spare_holders
}

# Reads the group's objects into $OUT. A kind that the cluster no longer has takes its objects with it.
look_at_group() {
  doing 'looking at what is to be removed'
  while [ -s "$WORK/group" ]; do
    program lifecycle/lookup "$WORK/group" >"$WORK/arguments"
    with_arguments kube_in "$1" get --ignore-not-found -o "$ROWS" && return
    classify
    if [ "$ERROR_CLASS" != unserved ] || ! drop_unserved; then
      setback "$ERROR_VERDICT" 'looking at what is to be removed' "$ERROR_CAUSE" "$ERROR_HELP"
    fi
  done
  true >"$OUT"
}

# kubectl also says "no such resource type" when discovery failed. So a kind counts as gone only if the server, asked
# for its group, says that it has no such group or lists it without the kind.
drop_unserved() {
  unserved_kind=$(sed -n 's/.*resource type "\([^".]*\).*/\1/p' "$ERR")
  unserved_type=$(tab_awk -v kind="$unserved_kind." 'index(tolower($3), tolower(kind)) == 1 { print $3; exit }' "$WORK/group")
  [ -n "$unserved_type" ] || return 1
  if kube get --raw "/apis/${unserved_type#*.}"; then
    kube api-resources --api-group "${unserved_type#*.}" --no-headers || return 1
    ! grep -q " ${unserved_type%%.*} *\$" "$OUT" || return 1
  else
    grep -q NotFound "$ERR" || return 1
  fi
  tab_awk -v type="$unserved_type" '$3 == type { print $3, $4, $5 }' "$WORK/group" >>"$WORK/removed"
  tab_awk -v type="$unserved_type" '$3 != type' "$WORK/group" >"$WORK/group.new"
  mv "$WORK/group.new" "$WORK/group"
}

# Records that gain entries are written before those that lose them are deleted.
update_inventory() {
  write_records "$1" records
  [ ! -s "$WORK/records.empty" ] || persist 'updating the inventory' kube_send "$WORK/records.empty" delete --ignore-not-found --wait=false
}

# write_records PLACE OUTPUT
write_records() {
  decide_removal "$1" "$2" >"$WORK/records"
  [ ! -s "$WORK/records" ] || persist 'updating the inventory' kube_apply "$WORK/records" --force-conflicts -o name
}
