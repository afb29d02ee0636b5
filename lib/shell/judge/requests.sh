# shellcheck shell=sh
# Serves the judge's requests, lines of: verb, number, and up to five arguments ("-" for none).
#   fetch    NAMESPACE, with kubectl's arguments in $GATE/NUMBER.arguments
#   watch    TYPE NAMESPACE FILTER
#   unwatch
#   task     NAME ARGUMENT...: runs task_NAME
# An answer is in $GATE/NUMBER.out, .err and .status.

# Succeeds if there is an answer to judge right away.
serve_requests() {
  serve_result=1
  while IFS=$TAB read -r serve_verb serve_number serve_a serve_b serve_c serve_d serve_e <&7; do
    case $serve_verb in
    watch) start_watch "$GATE/$serve_number" "$serve_a" "$serve_b" "$serve_c" ;;
    unwatch)
      kill_tree "$(descendants "$(cat "$GATE/$serve_number.pid")")" 2>/dev/null
      rm -f "$GATE/$serve_number.pid"
      ;;
    fetch) answer "$GATE/$serve_number" fetch_objects "$serve_a" "$GATE/$serve_number.arguments" ;;
    task) answer "$GATE/$serve_number" "task_$serve_a" "$serve_b" "$serve_c" "$serve_d" "$serve_e" ;;
    esac
  done 7<"$GATE/requests"
  return "$serve_result"
}

# answer FILES COMMAND...: the command writes to $OUT and $ERR, as kube does.
answer() {
  answer_out=$OUT answer_err=$ERR answer_files=$1
  OUT=$1.out ERR=$1.err
  shift
  true >"$OUT"
  true >"$ERR"
  "$@"
  echo "$?" >"$answer_files.status"
  OUT=$answer_out ERR=$answer_err serve_result=0
}

fetch_objects() {
  fetch_plainly "$1" "$2" || with_arguments "$2" kube_in "$1" get --ignore-not-found -o json
}

# start_watch FILES TYPE NAMESPACE FILTER: its events go to a file, and their bytes wake the loop.
start_watch() {
  watch_files=$1 watch_type=$2 watch_namespace=$3 watch_filter=$4
  set -- get "$2" --watch --output-watch-events -o json
  case $watch_namespace in -) ;; \*) set -- "$@" --all-namespaces ;; *) set -- "$@" \
    --namespace "$watch_namespace" ;; esac
  [ "$watch_filter" = - ] || set -- "$@" "$watch_filter"
  (
    exec </dev/null >>"$watch_files.out" 2>"$watch_files.err"
    # Through a host there are no watches: each ends at once, and the gates poll.
    client_is_remote || (watch_plainly "$watch_type" "$watch_namespace" "$watch_filter"; kube_exec "$@") |
      tee "$GATE/wake"
    echo ended >"$watch_files.status"
  ) &
  echo "$!" >"$watch_files.pid"
}
