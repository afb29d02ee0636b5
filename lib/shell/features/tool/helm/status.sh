# shellcheck shell=sh
# A release's part in the command line's `status`.

# on_inspect_release NAMESPACE NAME: Helm knows its objects, which a record in format 1 does not.
on_inspect_release() {
  open_release "$1" "$2"
  look_at_release
  add_target release-status label "Helm release $1/$2" status "$RELEASE_STATUS"
  case $RELEASE_STATUS in absent | uninstalled) return ;; esac
  list_revision "$RELEASE_REVISION" "$WORK/stored"
  program tool/helm/targets "$WORK/stored.table" >>"$WORK/targets"
}
