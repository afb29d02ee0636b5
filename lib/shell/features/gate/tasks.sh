# shellcheck shell=sh
# What the rules ask for beyond objects. Each task leaves its answer in $OUT and $ERR; the rule judges it. Most take the
# gate's place in the plan, so that headers, scripts and objects stay in files.

# The client prints the status, and the body of an error, only in its debug log. Credentials are masked there.
task_service() {
  kube_raw get "$(setting "$1.url")" -v=8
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
  set -- "$1" "$?"
  [ "$2" = 1 ] || return "$2"
  # A minimal curl has no telnet. Whatever comes of a request in HTTP, curl says how long it took to connect.
  run_curl "$1" --noproxy '*' --head --header Host: --max-time 6 --output /dev/null --write-out '%{time_connect}' \
    "http://$(setting "$1.host"):$(setting "$1.port")"
  set -- "$?"
  grep -q '[1-9]' "$OUT" || return "$1"
}

# run_curl PLACE ARGUMENT...
run_curl() {
  curl_host=$(setting "$1.runOn")
  shift
  set -- --disable --silent --show-error --globoff --connect-timeout 5 --max-time 10 "$@"
  if [ -n "$curl_host" ]; then hook remote_curl "$curl_host" "$@"; else bounded 15 curl "$@" >"$OUT" 2>"$ERR"; fi
}

task_admits() {
  kube_send "$DOCUMENTS/$(setting "$1.object")" create --dry-run=server --validate=false -o name
}
