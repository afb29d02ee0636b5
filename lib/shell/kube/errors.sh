# shellcheck shell=sh
# What a failed call to the cluster means, and what to do about it.
#
# Offers: classify relay_warnings error_verdict error_help advise doubt_error error_setback kube_setback persist
#   $ERROR_CAUSE $ERROR_CLASS $ERROR_CODE

# Reads the last failed call (lib/errors.awk). Sets ERROR_CLASS, ERROR_CODE and ERROR_CAUSE.
classify() {
  program kube/classify status="$KUBE_STATUS" "$ERR" >"$ERR.class"
  {
    read -r ERROR_CLASS && read -r ERROR_VERDICT ERROR_CODE && read -r ERROR_HELP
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

error_verdict() { echo "$ERROR_VERDICT"; }

error_help() { printf '%s\n' "$ERROR_HELP"; }

# advise HELP: a better remedy for the error, from a caller that knows more.
advise() { ERROR_HELP=$1; }

# The error is no longer worth waiting for until the deadline, but only for the grace.
doubt_error() { [ "$ERROR_VERDICT" != pending ] || ERROR_VERDICT=suspect; }

# error_setback STAGE [LOOK]: the setback that the error amounts to.
error_setback() { setback "$ERROR_VERDICT" "$ERROR_CODE" "$1" "$ERROR_CAUSE" "$ERROR_HELP" "${2-}"; }

# kube_setback STAGE [LOOK]: the same for the last failed call.
kube_setback() {
  classify
  error_setback "$@"
}

# persist STAGE COMMAND...: repeats a kube call until it succeeds, the failure is final, or the deadline passes.
persist() {
  persist_stage=$1
  shift
  doing "$persist_stage"
  until "$@"; do kube_setback "$persist_stage"; done
}
