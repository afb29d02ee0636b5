# shellcheck shell=sh
# What the cluster holds of a release. Helm keeps a Secret for each revision, and passes our label from one to the next.

# look_at_release: sets, for its last revision,
#   RELEASE_STATUS    Helm's word, or "absent"
#   RELEASE_REVISION  its number, or 0
#   RELEASE_AGE       in words
#   RELEASE_CREATOR   the installation that created the release, or "-"
#   RELEASE_GOOD      the last revision that was deployed, or 0
#   RELEASE_BASE      the revision that an upgrade starts from
#   RELEASE_MAKER     "ours" if it is known that we made it, and else "theirs"
# shellcheck disable=SC2034 # the other modules read these
look_at_release() {
  until list_revisions_plainly || kube_in "$RELEASE_NAMESPACE" get secrets --selector "owner=helm,name=$RELEASE" \
    -o "go-template=$(cat "$RUNTIME/features/tool/helm/history.tmpl")"; do
    kube_setback "reading release $RELEASE"
  done
  read_clock
  program tool/helm/history now="$NOW" "$OUT" >"$WORK/history"
  read -r RELEASE_STATUS RELEASE_REVISION RELEASE_AGE RELEASE_CREATOR RELEASE_GOOD RELEASE_BASE RELEASE_MAKER \
    <"$WORK/history"
}

list_revisions_plainly() {
  ask_plainly "/api/v1/namespaces/$RELEASE_NAMESPACE/secrets?labelSelector=owner%3Dhelm,name%3D$RELEASE" \
    --header 'Accept: application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1' &&
    grep -q '^{"kind":"PartialObjectMetadataList",.*}$' "$OUT"
}

release_exists() { [ "$RELEASE_STATUS" != absent ] && [ "$RELEASE_STATUS" != uninstalled ]; }

is_our_release() { [ "$RELEASE_CREATOR" = "${MANAGER#kube-install-}" ]; }

# revision_secret [REVISION]
revision_secret() { echo "sh.helm.release.v1.$RELEASE.v${1:-$RELEASE_REVISION}"; }

# list_revision REVISION FILES [again]: lists the objects that Helm has stored for it. With "again", FILES may have
# them already.
list_revision() {
  until helm_get manifest --revision "$1"; do helm_setback "reading release $RELEASE"; done
  if [ -n "${3-}" ] && program tool/helm/same "$2.yaml" "$OUT"; then return; fi
  mv "$OUT" "$2.yaml"
  list_rendered "$2" "reading release $RELEASE"
}

# list_rendered FILES STAGE: makes FILES.listing (source/objects.sh) and FILES.table (inventory/apply.sh) of FILES.yaml.
list_rendered() {
  read_manifest "$1.yaml" "$2"
  mv "$OUT" "$1.listing"
  tabulate "$1.listing" "$RELEASE_NAMESPACE" >"$1.table" ||
    fail KI510 "$2" "$(tail -n 1 "$1.table")" 'correct the chart'
}
