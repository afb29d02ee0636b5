# shellcheck shell=sh
# Every call to kubectl or oc goes through here, bounded in time. Manifests travel on standard input, from the file
# $STDIN; the answer is in $OUT and $ERR.

# Points KUBECONFIG at the cluster, for every program that this step starts. No kubeconfig of the user's is written.
connect() {
  leaf cluster.cli && CLI=$LEAF
  # shellcheck disable=SC2034 # the other modules read it
  leaf cluster.installation && MANAGER=kube-install-$LEAF
  # shellcheck disable=SC2034 # the other modules read it
  ROWS=go-template-file=$RUNTIME/kube/objects.tmpl
  if has cluster.host.key && [ -z "${KUBE_INSTALL_KUBECONFIG-}" ]; then
    # The client runs there. Nothing that runs here may fall back on this machine's own cluster.
    export KUBECONFIG=/dev/null
    # shellcheck disable=SC2034 # the other modules read it
    CLIENT_HOST=cluster.host ROWS="go-template=$(cat "$RUNTIME/kube/objects.tmpl")"
    return
  fi
  choose_kubeconfig
  has cluster.context || return 0
  # The first file of the list that names a context wins.
  program kube/context >"$WORK/context.json"
  KUBECONFIG=$WORK/context.json:${KUBECONFIG:-${HOME-}/.kube/config}
  export KUBECONFIG
}

use_kubeconfig() {
  case $1 in
  \~/*) KUBECONFIG=${HOME-}${1#?} ;;
  /*) KUBECONFIG=$1 ;;
  *) KUBECONFIG=$PWD/$1 ;;
  esac
  export KUBECONFIG
  case $KUBECONFIG in *:*)
    skips_removal || fail 'reading the kubeconfig' "$KUBECONFIG has a colon, so $CLI would take it for a list of other files" \
      'move the file, or give its text as kubeconfig on the Cluster'
    ;;
  esac
  if [ ! -f "$KUBECONFIG" ] || [ ! -r "$KUBECONFIG" ]; then
    skips_removal || fail 'reading the kubeconfig' "$KUBECONFIG does not exist or cannot be read" \
      'correct kubeconfigPath on the Cluster; a relative path starts at the folder where Terraform runs'
  fi
}

# kube_exec ARGUMENTS...: becomes this machine's client. Only a watch calls this without a bound.
kube_exec() {
  # The client spends a quarter of its short life collecting garbage and waking threads, unless it is told not to.
  export GOGC="${GOGC:-400}" GOMAXPROCS="${GOMAXPROCS:-1}"
  exec "$CLI" "$@"
}

# kube_within SECONDS ARGUMENTS...: the client's status, also kept in KUBE_STATUS.
kube_within() {
  stop_if_broken
  kube_limit=$1
  shift
  if [ -n "${CLIENT_HOST-}" ]; then
    kube_on_host "$kube_limit" "$@"
  else
    bounded "$kube_limit" kube_exec "$@" >"$OUT" 2>"$ERR"
  fi
  KUBE_STATUS=$?
  # A call that had to be ended may only have been slow, so the next one gets longer.
  [ "$KUBE_STATUS" != 124 ] || KUBE_EXTRA=$((${KUBE_EXTRA:-0} + 5))
  return "$KUBE_STATUS"
}

# kube ARGUMENTS...
kube() { kube_within $((10 + ${KUBE_EXTRA:-0})) "$@"; }

# kube_in NAMESPACE ARGUMENTS...: "-" is no namespace, "*" all of them.
kube_in() {
  kube_namespace=$1
  shift
  case $kube_namespace in
  -) kube "$@" ;;
  \*) kube "$@" --all-namespaces ;;
  *) kube --namespace "$kube_namespace" "$@" ;;
  esac
}

# kube_send FILE ARGUMENTS...: sends a file of JSON lines. Its time grows with the file.
kube_send() {
  STDIN=$1
  shift
  kube_within $((15 + ${KUBE_EXTRA:-0} + $(tab_awk '{ n += 0.2 + length($0) / 50000 } END { print int(n) }' "$STDIN"))) "$@" -f -
  STDIN=
  return "$KUBE_STATUS"
}

# kube_apply FILE ARGUMENTS...: the server refuses unknown fields itself, so the client need not fetch its schemas.
kube_apply() {
  kube_file=$1
  shift
  kube_send "$kube_file" apply --server-side --field-manager "$MANAGER" --validate=false "$@"
}

# with_arguments COMMAND...: runs it with the lines of $WORK/arguments as further arguments.
with_arguments() {
  arguments_ifs=$IFS
  IFS='
'
  set -f
  # shellcheck disable=SC2046 # split at line ends only
  set -- "$@" $(cat "$WORK/arguments")
  set +f
  IFS=$arguments_ifs
  "$@"
}

# Sets ERROR_CLASS, ERROR_VERDICT, ERROR_CAUSE and ERROR_HELP from the last failed call (see awk/api-errors.awk).
classify() {
  program kube/classify status="$KUBE_STATUS" "$ERR" >"$ERR.class"
  {
    read -r ERROR_CLASS && read -r ERROR_VERDICT && read -r ERROR_HELP
    ERROR_CAUSE=$(cat)
  } <"$ERR.class"
  # An API server that has just started denies everything until it has loaded the roles.
  case $ERROR_CLASS in
  unreachable) KUBE_WAS_AWAY=yes ;;
  forbidden)
    if [ -n "${KUBE_WAS_AWAY-}" ]; then
      ERROR_VERDICT=suspect
    elif [ -z "${KUBE_WAS_DENIED-}" ]; then
      KUBE_WAS_DENIED=yes ERROR_VERDICT=suspect
    fi
    ;;
  esac
}

relay_warnings() { [ ! -s "$ERR" ] || program kube/warnings "$ERR"; }

# kube_setback STAGE [LOOK]: the setback that the last failed call amounts to.
kube_setback() {
  classify
  setback "$ERROR_VERDICT" "$1" "$ERROR_CAUSE" "$ERROR_HELP" "${2-}"
}

# persist STAGE COMMAND...: repeats a kube call until it succeeds, the failure is final, or the deadline passes.
persist() {
  persist_stage=$1
  shift
  doing "$persist_stage"
  until "$@"; do kube_setback "$persist_stage"; done
}

# command_in NAMESPACE: the start of a command that the user can paste.
command_in() {
  printf %s "$CLI"
  if has cluster.context; then printf ' --context %s' "$(setting cluster.context)"; fi
  [ "$1" = - ] || printf ' -n %s' "$1"
}
