# shellcheck shell=sh
# The only code that deletes. It works from the inventory alone, in one of three modes:
#   owner    one construct is destroyed
#   sweep    after an apply: what no construct declares any more
#   cleanup  the Cluster is destroyed: whatever is left, and the inventory itself
# $WORK/doomed is a table of: tier, uids, type, namespace, name, policy, detail.
# $WORK/removed lists what is known to be gone.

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
  cat "$OUT" >"$WORK/inventory"
  true >"$WORK/removed"
  decide_removal "$1" doomed >"$WORK/doomed" || refuse_format
  relay_notices
  # shellcheck disable=SC2013 # a list of numbers
  for removal_tier in $(tab_awk '{ print $1 }' "$WORK/doomed" | sort -n -u); do
    tab_awk -v tier="$removal_tier" '$1 == tier' "$WORK/doomed" >"$WORK/tier"
    remove_tier
  done
  update_inventory "$1"
}

skips_removal() { [ -n "${KUBE_INSTALL_SKIP_REMOVAL-}" ] && { [ "$(setting actions.0.type)" = remove ] || flag actions.0.removes; }; }

decide_removal() {
  program lifecycle/decide at="$1" mode="$REMOVAL_MODE" output="$2" "$WORK/inventory"
}

relay_notices() {
  [ -s "$WORK/notices" ] || return 0
  relay <"$WORK/notices"
  rm -f "$WORK/notices"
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
  program lifecycle/verify "$OUT" "$WORK/group" >"$WORK/verified"
  relay_notices
  spare_namespaces
  include_operators
  [ -s "$WORK/verified" ] || return 0
  program lifecycle/deletion "$WORK/verified" >"$WORK/deleting"
  program kube/stubs "$WORK/deleting" >"$WORK/request"
  delete_stage="removing $(program kube/describe "$WORK/deleting")"
  say "$delete_stage"
  persist "$delete_stage" kube_send "$WORK/request" delete --ignore-not-found --wait=false --cascade="$(cat "$WORK/cascade")"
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

# holds_foreign_claims NAMESPACE [RELEASE]: their names are left in $WORK/held. Those of that release are ours.
holds_foreign_claims() {
  persist "looking for volume claims in namespace $1" kube_in "$1" get persistentvolumeclaims -o json
  program lifecycle/claims-held doomed="$1" release="${2-}" "$WORK/inventory" >"$WORK/held"
  [ -s "$WORK/held" ]
}

# Deleting a namespace deletes all that is in it, so it stays while it holds a volume claim that is not ours.
spare_namespaces() {
  # shellcheck disable=SC2013 # names hold no blanks
  for spare_name in $(tab_awk '$3 == "Namespace" { print $5 }' "$WORK/verified"); do
    holds_foreign_claims "$spare_name" || continue
    warn "Namespace $spare_name stays: it holds PersistentVolumeClaim $(cat "$WORK/held"), which this stack did not create"
    tab_awk -v name="$spare_name" '!($3 == "Namespace" && $5 == name "")' "$WORK/verified" >"$WORK/verified.new"
    mv "$WORK/verified.new" "$WORK/verified"
  done
}

# Records that gain entries are written before those that lose them are deleted.
update_inventory() {
  decide_removal "$1" records >"$WORK/records"
  [ ! -s "$WORK/records" ] || persist 'updating the inventory' kube_apply "$WORK/records" --force-conflicts -o name
  [ ! -s "$WORK/records.empty" ] || persist 'updating the inventory' kube_send "$WORK/records.empty" delete --ignore-not-found --wait=false
}
