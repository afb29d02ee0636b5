# shellcheck shell=sh
# What the rules for kinds ask for beyond objects. Each task leaves its answer in $OUT and $ERR.

# task_log NAMESPACE POD CONTAINER current|previous|all
task_log() {
  case $4 in
  all) set -- "$1" "$2" "$3" --tail=-1 ;;
  previous) set -- "$1" "$2" "$3" --tail=200 --previous ;;
  *) set -- "$1" "$2" "$3" --tail=200 ;;
  esac
  log_namespace=$1 log_pod=$2 log_container=--container=$3
  [ "$3" != - ] || log_container=--all-containers
  shift 3
  kube_in "$log_namespace" logs "$log_pod" "$log_container" "$@"
}

# task_kind API_VERSION KIND: "status" if the kind has that subresource, "none" if not, or "unknown". Then its printer
# columns, if this user may read its CRD.
task_kind() {
  if kube_raw get "/apis/$1" && find_resource "$2" >"$OUT.kind"; then
    read -r kind_plural kind_status _ <"$OUT.kind"
    kube get customresourcedefinitions.apiextensions.k8s.io "$kind_plural.${1%/*}" \
      -o "go-template=$(cat "$RUNTIME/judge/columns.tmpl")" || true >"$OUT"
  else
    kind_status=unknown
    true >"$OUT"
  fi
  { echo "$kind_status" && cat "$OUT"; } >"$OUT.kind"
  mv "$OUT.kind" "$OUT"
}

# task_operator TYPE NAMESPACE: the service accounts that the type's operator may run as. The client prints what it may
# read even if it may not read all.
task_operator() {
  operator_kinds=clusterroles,clusterrolebindings
  [ "$2" = - ] || operator_kinds=$operator_kinds,roles,rolebindings
  kube_in "$2" get "$operator_kinds" -o "go-template=$(cat "$RUNTIME/judge/grants.tmpl")"
  program judge/operator type="$1" "$OUT" >"$OUT.accounts"
  mv "$OUT.accounts" "$OUT"
}
