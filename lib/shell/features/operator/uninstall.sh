# shellcheck shell=sh
# The operator's part in removal (inventory/removal.sh).

# on_deleting VERIFIED MODE: deleting a Subscription leaves its operator running, so this adds its CSVs to that table,
# and
# its CRDs if asked. They follow it at once.
on_deleting() {
  grep "${TAB}Subscription[.]operators[.]coreos[.]com$TAB" "$1" >"$WORK/subscriptions" || return 0
  true >"$WORK/operator.doomed"
  set_targets_aside
  while IFS=$TAB read -r _ _ _ uninstall_namespace uninstall_name uninstall_policy _; do
    add_target operator-removal namespace "$uninstall_namespace" name "$uninstall_name" policy "$uninstall_policy" \
      mode "$2"
  done <"$WORK/subscriptions"
  await_targets
  restore_targets
  cat "$WORK/operator.doomed" >>"$1"
}

# remove_operator NAMESPACE CSV UID: a CSV that has outlived its Subscription.
remove_operator() {
  find_users "$1" ClusterServiceVersion "$2" "$3" || return 0
  [ ! -s "$WORK/users" ] || return 1
  delete_olm_object "$1" ClusterServiceVersion "$2"
  add_target gone type ClusterServiceVersion.operators.coreos.com namespace "$1" name "$2" uid "$3"
}

# remove_operator_group NAMESPACE NAME: only when no operator needs it.
remove_operator_group() {
  find_users "$1" OperatorGroup "$2" - || return 0
  if [ -s "$WORK/users" ]; then
    say "left OperatorGroup $1/$2: it is needed by $(cat "$WORK/users")"
    return 1
  fi
  delete_olm_object "$1" OperatorGroup "$2"
}

# find_users NAMESPACE KIND NAME UID: lists in $WORK/users what needs an object. Fails unless it is there and is ours.
find_users() {
  doing "looking at $2 $1/$3"
  users_types=operatorgroups.operators.coreos.com,subscriptions.operators.coreos.com
  until kube_in "$1" get -o json "$users_types,clusterserviceversions.operators.coreos.com"; do
    classify
    # OLM's CRDs are gone, and its objects with them.
    if [ "$ERROR_CLASS" = unserved ] && ! kube_raw get /apis/operators.coreos.com && grep -q NotFound "$ERR"; then
      return 1
    fi
    error_setback "looking at $2 $1/$3"
  done
  program operator/users kind="$2" name="$3" uid="$4" /dev/null >"$WORK/users"
}

# delete_olm_object NAMESPACE KIND NAME: the one that find_users has just seen.
delete_olm_object() {
  read -r olm_version olm_uid <"$WORK/users.object"
  delete_object "$olm_version" "$2.operators.coreos.com" "$1" "$3" "$olm_uid"
}
