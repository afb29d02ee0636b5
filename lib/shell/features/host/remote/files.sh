# shellcheck shell=sh
# The files that come with a call.

# unpack FOLDER: standard input holds "SIZE NAME" lines, an empty line, and the files' bytes end to end.
unpack() {
  while read -r size name && [ -n "$size" ]; do echo "$size $name"; done >"$1/.index"
  cat >"$1/.bytes" || return
  from=1
  while read -r size name; do
    if [ "$size" -gt 0 ]; then tail -c "+$from" "$1/.bytes" 2>/dev/null | head -c "$size"; fi >"$1/$name" || return
    from=$((from + size))
  done <"$1/.index"
  [ -s "$1/.index" ] && [ "$(($(wc -c <"$1/.bytes") + 1))" -eq "$from" ] && rm "$1/.index" "$1/.bytes"
}

# adopt_cluster FOLDER: points KUBECONFIG at the cluster, if the files describe one. kube.path names a kubeconfig
# on this machine, and kube.context is one that only chooses the context.
adopt_cluster() {
  if [ -f "$1/kube.path" ]; then
    KUBECONFIG=$(cat "$1/kube.path")
    case $KUBECONFIG in /*) ;; *) KUBECONFIG=$HOME/${KUBECONFIG#\~/} ;; esac
    export KUBECONFIG
  fi
  [ -f "$1/kube.context" ] || return 0
  # KUBECONFIG is split at each colon, and the client would go on with its current context.
  case $1 in *:*) echo "error: invalid configuration: the folder $1 has a colon; set TMPDIR to another there" >&2 &&
    exit 1 ;; esac
  export KUBECONFIG="$1/kube.context:${KUBECONFIG:-$HOME/.kube/config}"
}
