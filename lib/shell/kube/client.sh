# shellcheck shell=sh
# Every call to kubectl or oc goes through here, bounded in time. Manifests travel on standard input; the
# answer is in $OUT and $ERR.
#
# Offers: connect print_context client_is_remote require_client go_exec kube_exec kube_within kube kube_in kube_send
#   kube_patch kube_apply with_arguments command_in $CLI $MANAGER $ROWS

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
    KUBE_IS_REMOTE=yes ROWS="go-template=$(cat "$RUNTIME/kube/objects.tmpl")"
    return
  fi
  choose_kubeconfig
  has cluster.context || return 0
  # The first file of the list that names a context wins.
  print_context >"$WORK/context.json"
  KUBECONFIG=$WORK/context.json:${KUBECONFIG:-${HOME-}/.kube/config}
  export KUBECONFIG
}

# Prints a kubeconfig that does nothing but choose the context.
print_context() { program kube/context; }

client_is_remote() { [ -n "${KUBE_IS_REMOTE-}" ]; }

# For a destroy, which no check comes before.
require_client() {
  client_is_remote || command -v "$CLI" >/dev/null 2>&1 ||
    fail KI006 'checking the runner' "the command \"$CLI\" is not on PATH" "install $CLI where Terraform runs"
}

use_kubeconfig() {
  case $1 in
  \~/*) KUBECONFIG=${HOME-}${1#?} ;;
  /*) KUBECONFIG=$1 ;;
  *) KUBECONFIG=$PWD/$1 ;;
  esac
  export KUBECONFIG
  case $KUBECONFIG in *:*)
    skips_removal || fail KI101 'reading the kubeconfig' \
      "$KUBECONFIG has a colon, so $CLI would take it for a list of other files" \
      'move the file, or give its text as kubeconfig on the Cluster'
    ;;
  esac
  if [ ! -f "$KUBECONFIG" ] || [ ! -r "$KUBECONFIG" ]; then
    skips_removal || fail KI101 'reading the kubeconfig' "$KUBECONFIG does not exist or cannot be read" \
      'correct kubeconfigPath on the Cluster; a relative path starts at the folder where Terraform runs'
  fi
}

# go_exec PROGRAM ARGUMENTS...: kubectl and Helm spend a quarter of their short lives collecting garbage and waking
# threads, unless they are told not to.
go_exec() {
  export GOGC="${GOGC:-400}" GOMEMLIMIT="${GOMEMLIMIT:-512MiB}" GOMAXPROCS="${GOMAXPROCS:-1}"
  exec "$@"
}

# kube_exec ARGUMENTS...: becomes this machine's client. Only a watch and the line call this without a bound.
kube_exec() {
  # A kuberc file can give any command other defaults, such as a delete that asks first.
  export KUBERC=off
  go_exec "$CLI" "$@"
}

# kube_within SECONDS ARGUMENTS...: the client's status, also kept in KUBE_STATUS.
kube_within() {
  stop_if_broken
  kube_limit=$1
  shift
  if client_is_remote; then
    hook remote_client "$kube_limit" "${KUBE_ATTACHED-}" "$@"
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
  kube_input=$1
  shift
  kube_more=$(tab_awk '{ n += 0.2 + length($0) / 50000 } END { print int(n) }' "$kube_input")
  with_input "$kube_input" kube_within $((15 + ${KUBE_EXTRA:-0} + kube_more)) "$@" -f -
}

# kube_patch NAMESPACE FILE ARGUMENTS...: the patch may be secret or large, so it goes by file.
kube_patch() {
  kube_patched=$1 KUBE_ATTACHED=$2 kube_file=$2
  if client_is_remote; then kube_file=./attached; fi
  shift 2
  kube_in "$kube_patched" patch --patch-file "$kube_file" "$@"
  KUBE_ATTACHED=
  return "$KUBE_STATUS"
}

# kube_apply FILE ARGUMENTS...: the server refuses unknown fields itself, so the client need not fetch its schemas.
kube_apply() {
  kube_file=$1
  shift
  kube_send "$kube_file" apply --server-side --field-manager "$MANAGER" --validate=false "$@"
}

# with_arguments FILE COMMAND...: runs it with the file's lines as further arguments.
with_arguments() {
  arguments_file=$1
  shift
  arguments_ifs=$IFS
  IFS='
'
  set -f
  # shellcheck disable=SC2046 # split at line ends only
  set -- "$@" $(cat "$arguments_file")
  set +f
  IFS=$arguments_ifs
  "$@"
}

# command_in NAMESPACE: the start of a command that the user can paste.
command_in() {
  printf %s "$CLI"
  if has cluster.context; then printf ' --context %s' "$(setting cluster.context)"; fi
  [ "$1" = - ] || printf ' -n %s' "$1"
}
