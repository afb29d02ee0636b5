# shellcheck shell=sh
# What the rules ask for beyond objects. Each task leaves its answer in $OUT and $ERR; the rule judges it. Most take the
# gate's place in the plan, so that headers, scripts and objects stay in files.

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

# The client prints the status, and the body of an error, only in its debug log. Credentials are masked there.
task_service() {
  kube get --raw "$(setting "$1.url")" -v=8
}

# Prints the status code, and leaves the body in $OUT.body. The URL and the headers may be secret: they go by file.
task_http() {
  http_at=$1
  true >"$OUT.body"
  sed 's/[\\"]/\\&/g; s/^/url = "/; s/$/"/' "$PLAN/$http_at.url" >"$OUT.config"
  set -- --config "$OUT.config" --output "$OUT.body" --write-out '%{http_code}'
  if has "$http_at.headers"; then set -- "$@" --header "@$PLAN/$http_at.headers"; fi
  if has "$http_at.caCertificate"; then set -- "$@" --cacert "$PLAN/$http_at.caCertificate"; fi
  if flag "$http_at.insecure"; then set -- "$@" --insecure; fi
  if flag "$http_at.followRedirects"; then set -- "$@" --location --max-redirs 10; fi
  run_curl "$http_at" --proto =http,https "$@"
}

# curl connects before it reads telnet options, so a bad one ends the call right after the connection, with 48.
task_tcp() {
  run_curl "$1" --telnet-option END=1 "telnet://$(setting "$1.host"):$(setting "$1.port")"
}

# run_curl PLACE ARGUMENT...
run_curl() {
  curl_host=$(setting "$1.runOn")
  shift
  set -- --disable --silent --show-error --globoff --connect-timeout 5 --max-time 10 "$@"
  if [ -n "$curl_host" ]; then curl_on_host "$curl_host" "$@"; else bounded 15 curl "$@" >"$OUT" 2>"$ERR"; fi
}

task_admits() {
  kube_send "$DOCUMENTS/$(setting "$1.object")" create --dry-run=server --validate=false -o name
}

task_command() {
  open_parcel
  gather_script "$1" "$PARCEL" "$(setting "$1.runOn")"
  if has "$1.runOn"; then
    send_parcel "$(setting "$1.runOn")" "$(setting "$1.attemptTimeout")" launch run_script
    return
  fi
  printf . >"$PARCEL/directory"
  bounded "$(setting "$1.attemptTimeout")" launch_here "$PARCEL" >"$OUT" 2>&1
  command_status=$?
  rm -rf "$PARCEL"
  return "$command_status"
}
