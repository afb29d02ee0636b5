# shellcheck shell=sh
# Rewrites what Helm has stored of a revision. An uninstall deletes all that its manifest lists, and has no option to
# spare a part. Helm keeps it in a Secret, as gzipped JSON.

# restate REVISION LISTING [NAME=VALUE]...: gives it the manifest of those objects, and what restate.awk is told.
restate() {
  restate_revision=$1 restate_listing=$2 restate_stage="rewriting revision $1 of release $RELEASE"
  shift 2
  read_revision "$restate_revision"
  tab_awk '{ print $6 }' "$restate_listing" | program tool/helm/as-yaml - |
    program tool/helm/restate "$@" - >"$WORK/release.new" || refuse_stored_form
  { printf '{"stringData":{"release":"' && gzip -c <"$WORK/release.new" | base64 | tr -d '\n' &&
    echo '"}}'; } >"$WORK/release.patch"
  ask_plainly "$(revision_path "$restate_revision")?fieldManager=kubectl-patch" --request PATCH --header Expect: \
    --header 'Content-Type: application/merge-patch+json' --data-binary @release.patch ||
    persist "$restate_stage" kube_patch "$RELEASE_NAMESPACE" "$WORK/release.patch" \
      secret "$(revision_secret "$restate_revision")" --type merge -o name
  list_revision "$restate_revision" "$WORK/restated"
  [ "$(wc -l <"$WORK/restated.listing")" = "$(wc -l <"$restate_listing")" ] || refuse_stored_form
}

# read_revision REVISION: into $WORK/release.json.
read_revision() {
  read_revision_plainly "$1" && return
  persist "reading release $RELEASE" kube_in "$RELEASE_NAMESPACE" get secret "$(revision_secret "$1")" \
    -o 'go-template={{.data.release | base64decode}}'
  base64 -d <"$OUT" | gzip -dc >"$WORK/release.json" || refuse_stored_form
}

revision_path() { echo "/api/v1/namespaces/$RELEASE_NAMESPACE/secrets/$(revision_secret "$1")"; }

# read_revision_plainly REVISION [OPTION OF CURL]...
read_revision_plainly() {
  plain_path=$(revision_path "$1")
  shift
  ask_plainly "$plain_path" ${1+"$@"} &&
    { program tool/helm/payload "$OUT" | base64 -d | base64 -d | gzip -dc >"$WORK/release.json"; } 2>/dev/null &&
    [ -s "$WORK/release.json" ]
}

refuse_stored_form() {
  fail KI513 "reading release $RELEASE" \
    'Helm stores it in a form that this release of cdktf-kube-install does not know' \
    'upgrade cdktf-kube-install, or use the Helm that it was tested with'
}

# restate_without REVISION FILES OBJECTS: FILES is its listing, and OBJECTS has lines of type, namespace and name.
restate_without() {
  program tool/helm/without place="$RELEASE_NAMESPACE" "$3" "$2.listing" >"$WORK/kept.listing"
  [ "$(wc -l <"$WORK/kept.listing")" = "$(wc -l <"$2.listing")" ] || restate "$1" "$WORK/kept.listing"
}
