# shellcheck shell=sh
# Undoes an inventory entry of type "@helm", for lifecycle/removal.sh.

# remove_helm NAMESPACE NAME DETAIL POLICY: returns 1 if the release stays.
remove_helm() {
  open_release "$1" "$2"
  doing "reading release $RELEASE"
  look_at_release
  release_exists || return 0
  if ! is_our_release; then
    say "left Helm release $1/$2: it is not the one that this stack created"
    return 0
  fi
  list_release
  find_held_namespaces
  if ! program helm/fates mode="$REMOVAL_MODE" policy="$4" place="$1" release="$2" "$WORK/inventory" "$WORK/release.listing" >"$WORK/release.notices"; then
    relay <"$WORK/release.notices"
    return 1
  fi
  relay <"$WORK/release.notices"
  [ ! -s "$WORK/release.spared" ] || spare_from_release
  uninstall_release
}

# Lists the chart's Namespaces that hold volume claims of others, with those, in $WORK/release.held.
find_held_namespaces() {
  true >"$WORK/release.held"
  for held_name in $(tab_awk '$1 == "v1" && $2 == "Namespace" { print $4 }' "$WORK/release.listing"); do
    holds_foreign_claims "$held_name" "$RELEASE" || continue
    printf '%s\t%s\n' "$held_name" "$(cat "$WORK/held")" >>"$WORK/release.held"
  done
}

# Helm deletes all that the stored manifest lists, and has no option to spare a part, so that part is taken out of it.
spare_from_release() {
  spare_stage="taking what stays out of release $RELEASE"
  persist "$spare_stage" kube_in "$RELEASE_NAMESPACE" get secret "$(revision_secret)" -o 'go-template={{.data.release | base64decode}}'
  base64 -d <"$OUT" | gzip -dc >"$WORK/release.json" || refuse_to_spare
  program helm/as-yaml "$WORK/release.rest" | program helm/restate - >"$WORK/release.new" || refuse_to_spare
  { printf '{"stringData":{"release":"' && gzip -c <"$WORK/release.new" | base64 | tr -d '\n' && echo '"}}'; } >"$WORK/release.patch"
  persist "$spare_stage" kube_in "$RELEASE_NAMESPACE" patch secret "$(revision_secret)" --type merge --patch-file "$WORK/release.patch" -o name
  list_release
  [ "$(wc -l <"$WORK/release.listing")" = "$(wc -l <"$WORK/release.rest")" ] || refuse_to_spare
}

refuse_to_spare() {
  fail "$spare_stage" 'Helm stores it in a form that this release of cdktf-kube-install does not know' \
    "run \"$(helm_command) uninstall $RELEASE\" if its CRDs may go too, or set removalPolicy"
}

uninstall_release() {
  uninstall_stage="uninstalling release $RELEASE"
  say "$uninstall_stage"
  release_keys "$WORK/release.awaited" >"$WORK/release.keys"
  true >"$WORK/release.rows"
  if [ -s "$WORK/release.keys" ]; then
    persist "$uninstall_stage" kube_send "$WORK/release.keys" get --ignore-not-found -o "$ROWS"
    mv "$OUT" "$WORK/release.rows"
  fi
  doing "$uninstall_stage"
  while :; do
    helm_watched "$uninstall_stage" "$RELEASE_REVISION" uninstall "$RELEASE" --cascade foreground --ignore-not-found
    case $? in 0) break ;; 1) helm_setback "$uninstall_stage" ;; *) give_up ;; esac
  done
  program helm/gone "$WORK/release.rows" >>"$WORK/targets"
}
