# shellcheck shell=sh disable=SC2034 # the other modules read these variables
# Calls to a host. A step keeps one ssh connection to each host, and all its calls share it, so a call costs no login.
# HOST is the host's place in the plan. When a host cannot be reached, the reason is left in $HOST_VERDICT,
# $HOST_CODE, $HOST_CAUSE and $HOST_HELP.

# host_prepare HOST: sets $ssh_dir, its folder, and $ssh_target, its name to ssh. A bad setting ends the step.
host_prepare() {
  read -r ssh_dir <"$PLAN/$1.key" || :
  ssh_dir=$WORK/ssh.$ssh_dir
  if [ ! -e "$ssh_dir/route" ]; then
    rm -rf "$ssh_dir"
    mkdir "$ssh_dir" && write_ssh_config "$1" "$ssh_dir"
  fi
  read -r ssh_hops ssh_seconds <"$ssh_dir/route"
  ssh_target=hop$((ssh_hops - 1))
}

explain_connection() {
  (cd "$ssh_dir" && program host/ssh-failure hops="$ssh_hops" /dev/null) >"$ssh_dir/failure"
  { read -r failed_hop && read -r HOST_VERDICT HOST_CODE && read -r HOST_CAUSE &&
    read -r HOST_HELP; } <"$ssh_dir/failure"
  HOST_CAUSE="$(hop_title "$1.hops.$failed_hop"): $HOST_CAUSE"
}

# host_connect HOST: one attempt, unless the connection stands already.
host_connect() {
  host_prepare "$1"
  if mkdir "$ssh_dir/open" 2>/dev/null; then
    rm -f "$ssh_dir"/*.log
    # Twice removed, so that ending one slow call does not end the connection.
    (exec </dev/null >/dev/null 2>&1; sh "$RUNTIME/features/host/connection/keep.sh" "$RUNTIME" "$ssh_dir" \
      "$((ssh_hops - 1))" "$((ssh_seconds + 10))" &)
  fi
  while [ -d "$ssh_dir/open" ]; do
    [ ! -e "$ssh_dir/socket" ] || return 0
    sleep 0.1
  done
  explain_connection "$1"
  return 1
}

# host_disconnect HOST
host_disconnect() {
  host_prepare "$1"
  (cd "$ssh_dir" && ssh -F config -S socket -O exit "$ssh_target") >/dev/null 2>&1
}

# Prints its arguments as quoted words.
quote_words() {
  for quote_rest in "$@"; do
    quote_done=
    while :; do
      case $quote_rest in *\'*) ;; *) break ;; esac
      quote_done="$quote_done${quote_rest%%\'*}'\\''"
      quote_rest=${quote_rest#*\'}
    done
    printf "'%s' " "$quote_done$quote_rest"
  done
}

# write_request MODULES WORD...: the program that runs one function of host/remote.
write_request() {
  for request_module in agent $1; do
    sed '/^ *#/d; s/^ *//' "$RUNTIME/features/host/remote/$request_module.sh"
  done
  shift
  quote_words serve "$@"
}

host_trouble() {
  HOST_VERDICT=$2 HOST_CODE=$3
  HOST_CAUSE="$(hop_title "$1.hops.$((ssh_hops - 1))"): $4" HOST_HELP=$5
  return 255
}

# prepare_call AS MODULES FUNCTION ARGUMENT...: writes what send_request sends. The command line that sshd sees is valid
# in any login shell. dd reads the program byte by byte, and so leaves the input behind it unread.
prepare_call() {
  call_sudo=
  [ "$1" != root ] || call_sudo='sudo -n -H '
  shift
  call=$(mktemp "$ssh_dir/call.XXXXXX")
  write_request "$@" >"$call"
  call_line="${call_sudo}sh -c 'eval \"\$(dd bs=1 count=$(($(wc -c <"$call"))) 2>/dev/null)\"' cdktf-kube-install"
  print_input >>"$call"
}

# host_call HOST SECONDS AS MODULES FUNCTION ARGUMENT...
# Runs a function of host/remote/MODULES there, AS "root" or "user", with what with_input gives it. Passes on its
# output and status; 255 means that the host was not reached.
host_call() {
  call_host=$1 call_seconds=$2
  shift 2
  host_connect "$call_host" || return 255
  prepare_call "$@"
  bounded "$call_seconds" send_request >/dev/null
  call_status=$?
  if [ "$call_status" -eq 0 ]; then
    read -r call_status <"$call.status"
    read_answer || call_status=$?
  else
    [ "$call_status" -ne 124 ] || host_disconnect "$call_host"
    host_trouble "$call_host" pending KI704 "it did not answer within ${call_seconds}s" \
      "check its load, and the user's login scripts"
    call_status=255
  fi
  rm -f "$call" "$call".*
  return "$call_status"
}

# If the connection has just gone, ssh would make one of its own, with no log. A ProxyCommand that fails prevents that.
send_request() {
  cd "$ssh_dir" || return
  ssh -F config -S socket -o ProxyCommand=false -o LogLevel=QUIET "$ssh_target" "$call_line" <"$call" >"$call.out" \
    2>"$call.err"
  echo "$?" >"$call.status"
}

read_answer() {
  if [ "$call_status" -eq 255 ]; then
    host_trouble "$call_host" pending KI704 'the connection was lost' \
      'check the network, and whether the machine restarted'
    return
  fi
  {
    while IFS= read -r answer_line; do
      [ "$answer_line" = --cdktf-kube-install-- ] || continue
      cat && cat "$call.err" >&2
      return 0
    done
  } <"$call.out"
  answer_line=$(cat "$call.out" "$call.err" | tr -d '\r' | grep . | tail -n 2 | tr '\n' ' ')
  case $answer_line in
  *sudo*)
    host_trouble "$call_host" suspect KI703 "${answer_line% }" \
      "let the user run sudo with no password and no terminal, or drop \`sudo\`"
    ;;
  *)
    host_trouble "$call_host" suspect KI703 "the login runs no commands: ${answer_line% }" \
      "check \`user\`, and that the account has a shell"
    ;;
  esac
}
