# shellcheck shell=sh
# What can be asked through the line (line.sh). Each fails if it is better left to kubectl, and else leaves in $OUT what
# kubectl would.
#
# Offers: read_plainly skim_plainly find_plainly fetch_plainly list_plainly ask_plainly apply_plainly drop_plainly
#   delete_plainly allow_cached_watches watch_plainly

# request_plainly VERB FILE [NAME=VALUE]...: makes the requests of requests.awk, and prints what answers.awk does.
request_plainly() {
  may_have_line || return 1
  request_verb=$1 request_file=$2
  shift 2
  program kube/requests verb="$request_verb" ${1+"$@"} "$request_file" >"$WORK/line.requests" && has_line &&
    use_line --fail-early --config line.requests &&
    program kube/answers verb="$request_verb" "$WORK/line.answers"
}

# read_plainly TABLE [PLACE RECORD]: the rows of those that exist, and of that ConfigMap of the inventory.
read_plainly() { request_plainly read "$1" place="${2-}" record="${3-}" >"$OUT"; }

# skim_plainly TABLE: if all exist, as much of their rows as a claim needs.
skim_plainly() { request_plainly skim "$1" >"$OUT"; }

# find_plainly NAMESPACE FILE: the rows of what its lines name, which are arguments of `kubectl get`.
find_plainly() { request_plainly find "$2" place="$1" >"$OUT"; }

# fetch_plainly NAMESPACE FILE: the same as JSON.
fetch_plainly() { request_plainly fetch "$2" place="$1" >"$OUT"; }

# list_plainly NAMESPACE SELECTOR: the rows of ConfigMaps. "*" is all namespaces.
list_plainly() {
  case $1 in \*) list_path=/api/v1 ;; *[!a-z0-9-]* | '') return 1 ;; *) list_path=/api/v1/namespaces/$1 ;; esac
  has_line && use_line --fail --write-out '\nstatus 200 v1 ConfigMap\n' --get --data 'limit=50' \
    --data-urlencode "labelSelector=$2" "http://localhost$list_path/configmaps" &&
    program kube/answers verb=list "$WORK/line.answers" >"$OUT"
}

# ask_plainly PATH [OPTION OF CURL]...: the server's answer as it is.
ask_plainly() {
  case $1 in *[!A-Za-z0-9/.?\&=%,-]* | */..*) return 1 ;; esac
  ask_path=$1
  shift
  has_line && use_line --fail --output "$OUT" ${1+"$@"} "http://localhost$ask_path"
}

# apply_plainly OBJECTS [force]: for new objects and records. Leaves rows as skim_plainly does.
apply_plainly() { request_plainly apply "$1" force="${2-}" >"$OUT"; }

# drop_plainly OBJECTS: deletes them by name, which will do only for records.
drop_plainly() { request_plainly drop "$1" >"$OUT"; }

# delete_plainly FILE: of paths, UIDs and propagation policies. Takes those that are now being deleted out of it.
delete_plainly() {
  while may_have_line && [ -s "$1" ]; do
    request_plainly delete "$1" || return 0
    sed 1,100d "$1" >"$WORK/line.rest"
    mv "$WORK/line.rest" "$1"
  done
}

# A watch on the line starts from the server's cache: with no version it would wait for that to catch up, which takes
# 3 s and fails where etcd sends no progress notices. The cache may lag, so it is only for a wait that no older state of
# an object can end: a first install's, and a removal's.
allow_cached_watches() { LINE_WATCHES=yes; }

# watch_plainly TYPE NAMESPACE FILTER: becomes the watch, if it is one of the common ones.
watch_plainly() {
  case $1 in
  Pod.v1.) watch_api=api/v1 watch_resource=pods ;;
  Event.v1.) watch_api=api/v1 watch_resource=events ;;
  Deployment.apps) watch_api=apis/apps/v1 watch_resource=deployments ;;
  ReplicaSet.apps) watch_api=apis/apps/v1 watch_resource=replicasets ;;
  StatefulSet.apps) watch_api=apis/apps/v1 watch_resource=statefulsets ;;
  DaemonSet.apps) watch_api=apis/apps/v1 watch_resource=daemonsets ;;
  Job.batch) watch_api=apis/batch/v1 watch_resource=jobs ;;
  *) return ;;
  esac
  case $2 in - | \*) return ;; esac
  [ -n "${LINE_WATCHES-}" ] && has_line || return
  case $3 in
  --selector=*) watch_query=labelSelector=${3#*=} ;;
  --field-selector=*) watch_query=fieldSelector=${3#*=} ;;
  *) watch_query=labelSelector= ;;
  esac
  call_line --fail --no-buffer --get --data 'watch=true&resourceVersion=0' --data-urlencode "$watch_query" \
    "http://localhost/$watch_api/namespaces/$2/$watch_resource"
}
