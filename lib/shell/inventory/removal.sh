# shellcheck shell=sh
# Removes what decide.awk gives up. It works from the inventory, in one of three modes:
#   owner    one construct is destroyed
#   sweep    after an apply: what no construct declares any more
#   cleanup  the Cluster is destroyed: whatever is left, and the inventory itself
# $WORK/doomed is a table of: tier, proofs (lib/records.awk), type, namespace, name, policy, detail.
# $WORK/removed lists what is known to be gone, and $WORK/members what Helm has in the releases that were asked about.
#
# Offers: foresee_removal note_removed verify_group

action_remove() {
  leaf "$1.mode" && REMOVAL_MODE=$LEAF
  if skips_removal; then
    warn 'KUBE_INSTALL_SKIP_REMOVAL is set, so nothing is removed from the cluster'
    return
  fi
  require_client
  # A sweep most often ends after one call, and so is quicker without.
  [ "$REMOVAL_MODE" != owner ] || open_line
  allow_cached_watches
  doing 'reading the inventory'
  until load_inventory; do
    classify
    # A Cluster with nothing but gates never had an inventory, and its user need not be allowed to look for one.
    if [ "$ERROR_CLASS" = forbidden ] && ! flag "$1.inventory"; then return; fi
    doubt_error
    if [ "$ERROR_CLASS" = unauthorized ]; then
      advise "$(error_help). For a destroy, a kubeconfig named in KUBE_INSTALL_KUBECONFIG replaces them"
    else
      advise "$(error_help). If the cluster is gone for good, run again with KUBE_INSTALL_SKIP_REMOVAL=1"
    fi
    error_setback 'reading the inventory'
  done
  keep_inventory
  true >"$WORK/removed"
  true >"$WORK/members"
  find_doomed "$1"
  [ ! -s "$WORK/doomed" ] || open_line
  # Once a release is emptied, only the inventory knows its objects.
  [ ! -s "$WORK/members" ] || write_records "$1" listed
  [ ! -s "$WORK/shed" ] || hook shed_objects "$WORK/shed"
  [ ! -s "$WORK/moved" ] || hand_over_fields
  # shellcheck disable=SC2013 # a list of numbers
  for removal_tier in $(tab_awk '{ print $1 }' "$WORK/doomed" | sort -n -u); do
    tab_awk -v tier="$removal_tier" '$1 == tier' "$WORK/doomed" >"$WORK/tier"
    remove_tier
  done
  update_inventory "$1"
}

# foresee_removal PLACE FILTER...: prints what a sweep would delete, as verify.awk does. The filter turns the inventory
# into the one that the sweep would find. What would stay is told on standard error.
foresee_removal() {
  REMOVAL_MODE=sweep foreseen_at=$1
  shift
  "$@" "$WORK/inventory" >"$WORK/inventory.ahead"
  mv "$WORK/inventory.ahead" "$WORK/inventory"
  true >"$WORK/removed"
  true >"$WORK/members"
  true >"$WORK/deleted"
  {
    find_doomed "$foreseen_at"
    tab_awk '$3 ~ /^@/ && $3 != "@helm_hooks"' "$WORK/doomed" >"$WORK/deleted"
    tab_awk '$3 !~ /^@/ { print $1, $4 }' "$WORK/doomed" | sort -u | sort -n >"$WORK/groups"
    while IFS=$TAB read -r foreseen_tier foreseen_namespace <&6; do
      tab_awk -v at="$foreseen_tier$TAB$foreseen_namespace" '$1 FS $4 == at && $3 !~ /^@/' "$WORK/doomed" >"$WORK/group"
      look_at_group "$foreseen_namespace"
      verify_group "$OUT" "$WORK/group" "$WORK/verified"
      tab_awk '{ print $3, $4, $5, ($9 == "" ? "-" : $9) }' "$WORK/verified" >>"$WORK/removed"
      cat "$WORK/verified" >>"$WORK/deleted"
    done 6<"$WORK/groups"
  } >&2
  cat "$WORK/deleted"
}

# find_doomed PLACE
find_doomed() {
  while decide_removal "$1" doomed >"$WORK/doomed" || refuse_as_told; do
    [ -s "$WORK/unlisted" ] || break
    hook list_releases "$WORK/unlisted" "$WORK/members"
  done
  relay_notices
}

# decide_removal PLACE OUTPUT [NAME=VALUE]...
decide_removal() {
  decide_at=$1 decide_output=$2
  shift 2
  program inventory/decide at="$decide_at" mode="$REMOVAL_MODE" output="$decide_output" "$@" "$WORK/inventory" \
    "$WORK/members"
}

# An entry of type "@x" is no object. remove_x NAMESPACE NAME DETAIL POLICY undoes it, or returns 1 to leave it on
# record.
remove_tier() {
  tab_awk '$3 == "Namespace" && $7 == "project"' "$WORK/tier" >"$WORK/group"
  if [ -s "$WORK/group" ]; then
    hook remove_projects "$WORK/group"
    tab_awk '!($3 == "Namespace" && $7 == "project")' "$WORK/tier" >"$WORK/tier.new"
    mv "$WORK/tier.new" "$WORK/tier"
  fi
  grep "$TAB@" "$WORK/tier" >"$WORK/special"
  while IFS=$TAB read -r _ _ tier_type tier_namespace tier_name tier_policy tier_detail <&6; do
    "remove_${tier_type#@}" "$tier_namespace" "$tier_name" "$tier_detail" "$tier_policy" || continue
    note_removed "$tier_type" "$tier_namespace" "$tier_name"
  done 6<"$WORK/special"
  # shellcheck disable=SC2013 # names hold no blanks
  for tier_namespace in $(grep -v "$TAB@" "$WORK/tier" | tab_awk '{ print $4 }' | sort -u); do
    tab_awk -v place="$tier_namespace" '$4 == place "" && $3 !~ /^@/' "$WORK/tier" >"$WORK/group"
    delete_group "$tier_namespace"
  done
  await_targets
}

# note_removed TYPE NAMESPACE NAME
note_removed() { printf '%s\t%s\t%s\n' "$1" "$2" "$3" >>"$WORK/removed"; }

# delete_group NAMESPACE: deletes those of $WORK/group that are still the objects we created, and adds a gate for each.
delete_group() {
  look_at_group "$1"
  verify_group "$OUT" "$WORK/group" "$WORK/verified"
  hook deleting "$WORK/verified" "$REMOVAL_MODE"
  [ -s "$WORK/verified" ] || return 0
  program inventory/deletion "$WORK/verified" >"$WORK/deleting"
  delete_objects "$WORK/deleting"
}

# verify_group ROWS DOOMED VERIFIED: lists in the third file those of the second that may go (verify.awk).
verify_group() {
  program inventory/verify "$WORK/inventory" "$1" "$2" >"$3"
  relay_notices
  spare_holders "$3"
}

# Records that gain entries are written before those that lose them are deleted.
update_inventory() {
  write_records "$1" records
  [ ! -s "$WORK/records.empty" ] || drop_plainly "$WORK/records.empty" ||
    persist 'updating the inventory' kube_send "$WORK/records.empty" delete --ignore-not-found --wait=false
}

# write_records PLACE OUTPUT
write_records() {
  decide_removal "$1" "$2" >"$WORK/records"
  [ ! -s "$WORK/records" ] || persist 'updating the inventory' apply_records "$WORK/records"
}
