# shellcheck shell=sh
# The line: a `kubectl proxy` on a socket in a private folder, through which curl makes the commonest requests
# (plainly.sh). curl starts five times as fast as kubectl, and the connection is made once for all the steps that use
# one Cluster side by side.
#
# It is only a short cut. Whatever is not the plain, expected answer is asked again of kubectl, which alone words
# errors. After a request that got no answer, a step does without the line.
#
# Offers: open_line

# Call it from the worker's own shell. A kubeconfig may be rewritten in the middle of a run, so its sum is in the name.
# Where there is no cksum, as in Debian's busybox, each step has a line of its own.
open_line() {
  [ -z "${SHARED_AT-}${KUBE_INSTALL_NO_PROXY-}" ] && ! client_is_remote && command -v curl >/dev/null 2>&1 || return 0
  line_name=${WORK##*.}
  if command -v cksum >/dev/null 2>&1; then
    line_name=$(print_kubeconfigs | cksum)
    line_name=${line_name%%[!0-9]*}
  fi
  leaf cluster.key
  share_folder "$LEAF.$CLI.$line_name" "$RUNTIME/kube/connection/proxy.sh" "$CLI" || return 0
  printf '%s\n' "$SHARED_AT/socket" >"$WORK/line.socket"
}

print_kubeconfigs() {
  set -f
  IFS=:
  # shellcheck disable=SC2086 # a list of files
  set -- ${KUBECONFIG:-${HOME-}/.kube/config}
  exec cat -- "$@" </dev/null 2>/dev/null
}

may_have_line() { [ -n "${SHARED_AT-}" ] && [ ! -e "$WORK/line.lost" ]; }

has_line() {
  may_have_line || return 1
  await_shared tried && [ -e "$SHARED_AT/open" ] && return
  lose_line
}

lose_line() {
  true >"$WORK/line.lost"
  return 1
}

# call_line ARGUMENT...: becomes curl. The options of a request after "next" must name the socket again.
call_line() {
  exec curl --disable --silent --unix-socket "$SHARED_AT/socket" --noproxy '*' --globoff --user-agent kube-install \
    "$@" 2>/dev/null
}

# use_line ARGUMENT...: the answers go to a file. curl's 22 is the server's error, and 63 an answer too large.
use_line() {
  stop_if_broken
  (cd "$WORK" && call_line --max-time 5 "$@") </dev/null >"$WORK/line.answers"
  case $? in 0) ;; 22 | 63) return 1 ;; *) lose_line ;; esac
}
