# shellcheck shell=sh
# What the cluster says of a kind: whether it is served, and whether it lives in a namespace.
#
# Offers: refuse_removed_api find_resource require_namespaces

# refuse_removed_api STAGE: after a call that missed a kind. No CRD will bring one of Kubernetes' own, so if the server
# confirms that it is not served, the step ends. $OUT and $ERR stay as they are.
refuse_removed_api() {
  program kube/missed "$ERR" >"$WORK/missed"
  removed_out=$OUT removed_err=$ERR OUT=$OUT.discovery ERR=$ERR.discovery
  while read -r removed_version removed_kind <&4; do
    is_unserved "$removed_version" "$removed_kind" || continue
    # It fails if any group does not answer, and lists the others.
    kube api-resources --no-headers || [ -s "$OUT" ] || continue
    removed_served=$(program kube/served kind="$removed_kind" version="$removed_version" "$OUT")
    removed_cause="this cluster does not serve $removed_kind in $removed_version"
    [ -n "$removed_served" ] || fail KI211 "$1" "$removed_cause, nor in any other version" \
      'correct the kind; or, if Kubernetes has removed it, leave the object out or use a newer chart'
    fail KI211 "$1" "$removed_cause, but in $removed_served" \
      "write the object for $removed_served, or use a newer chart" "$(command_in -) api-resources"
  done 4<"$WORK/missed"
  OUT=$removed_out ERR=$removed_err
}

# list_resources API_VERSION
list_resources() { case $1 in */*) kube_raw get "/apis/$1" ;; *) kube_raw get "/api/$1" ;; esac }

# find_resource KIND: prints what that list says of the kind (resource.awk). Fails if it lacks it.
find_resource() { program kube/resource kind="$1" "$OUT"; }

# is_unserved API_VERSION KIND. kubectl misses a kind also when discovery has failed.
is_unserved() {
  if list_resources "$1"; then ! find_resource "$2" >/dev/null; else grep -q NotFound "$ERR"; fi
}

# require_namespaces TABLE STAGE: ends the step on an object that would land wherever the runner's kubeconfig points.
require_namespaces() {
  program kube/unplaced "$1" >"$WORK/unscoped"
  scoped_out=$OUT OUT=$OUT.discovery
  while read -r scoped_version scoped_kind scoped_name <&4; do
    until list_resources "$scoped_version"; do kube_setback "$2"; done
    scoped_resource=$(find_resource "$scoped_kind")
    [ "${scoped_resource##* }" != namespace ] ||
      fail KI214 "$2" "$scoped_kind $scoped_name has no namespace" \
        'give it one, or give the construct a namespace in place of a cluster'
  done 4<"$WORK/unscoped"
  OUT=$scoped_out
}
