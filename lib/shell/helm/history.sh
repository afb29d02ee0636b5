# shellcheck shell=sh
# What the cluster holds of a release. Helm keeps a Secret for each revision, and passes our label from one to the next.

# look_at_release: sets, for its last revision,
#   RELEASE_STATUS    Helm's word, or "absent"
#   RELEASE_REVISION  its number, or 0
#   RELEASE_AGE       in words
#   RELEASE_CREATOR   the installation that created the release, or "-"
#   RELEASE_GOOD      the last revision that was deployed, or 0
# shellcheck disable=SC2034 # the other modules read these
look_at_release() {
  until kube_in "$RELEASE_NAMESPACE" get secrets --selector "owner=helm,name=$RELEASE" -o "go-template-file=$RUNTIME/helm/history.tmpl"; do
    kube_setback "reading release $RELEASE"
  done
  program helm/history now="$(date +%s)" "$OUT" >"$WORK/history"
  read -r RELEASE_STATUS RELEASE_REVISION RELEASE_AGE RELEASE_CREATOR RELEASE_GOOD <"$WORK/history"
}

release_exists() { [ "$RELEASE_STATUS" != absent ] && [ "$RELEASE_STATUS" != uninstalled ]; }

is_our_release() { [ "$RELEASE_CREATOR" = "$(setting cluster.installation)" ]; }

revision_secret() { echo "sh.helm.release.v1.$RELEASE.v$RELEASE_REVISION"; }

# Lists the objects of the release's last revision into $WORK/release.listing.
list_release() {
  until helm_get manifest; do helm_setback "reading release $RELEASE"; done
  mv "$OUT" "$WORK/release.yaml"
  read_manifest "$WORK/release.yaml" "reading release $RELEASE"
  mv "$OUT" "$WORK/release.listing"
}

# release_keys LISTING: the identities of its objects. A chart may render an object twice.
release_keys() { program source/keys fallback="$RELEASE_NAMESPACE" "$1" | LC_ALL=C sort -u; }
