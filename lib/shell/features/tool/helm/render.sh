# shellcheck shell=sh
# A chart's objects, before Helm writes any: $WORK/chart.* has those of its templates, and $WORK/crds.yaml its crds
# folders.

# with_values PLACE COMMAND...: runs it with the release's values as further arguments.
with_values() {
  values_at=$1
  shift
  for values_file in $(places "$values_at.valueFiles"); do
    set -- "$@" --values "$RUNTIME/$(setting "$values_file")"
  done
  set -- "$@" --values "$WORK/values.yaml"
  if has "$values_at.secretValues"; then set -- "$@" --values "$WORK/secretValues.yaml"; fi
  "$@"
}

# render_chart PLACE: writes nothing to the cluster.
render_chart() {
  render_at=$1 render_stage="rendering release $RELEASE" RENDER_IS_ROUGH=
  doing "$render_stage"
  until render_on_server; do
    if [ -z "${CRDS_ARE_APPLIED-}" ] && grep -q 'no matches for kind' "$ERR" &&
      if is_foreseeing; then render_ahead; else render_roughly; fi; then
      RENDER_IS_ROUGH=yes
      break
    fi
    helm_setback "$render_stage"
  done
  leaf "$1.skipCrds"
  program tool/helm/split skip="$LEAF" "$OUT"
  list_rendered "$WORK/chart" "$render_stage"
  patch_rendered "$1" "$render_stage"
}

template() {
  with_values "$render_at" helm_within "$TIMEOUT" template "$RELEASE" "$CHART" --namespace "$RELEASE_NAMESPACE" \
    --no-hooks --include-crds "$@"
}

# The chart's CRDs may be about to gain the fields that it uses, and whose an object is, is for the survey to say.
render_on_server() {
  set -- --dry-run=server --disable-openapi-validation
  # For an install Helm looks for each object, one after another. The survey has a quicker way.
  if [ "$RELEASE_GOOD" != 0 ] || ! may_tell_install; then set -- "$@" --is-upgrade; fi
  if [ "$HELM_MAJOR" != 3 ]; then
    template "$@" --take-ownership
    return
  fi
  template "$@" --validate && return
  # Helm 3 has no other way round its check.
  grep -q 'invalid ownership metadata' "$ERR" && template "$@" --validate --is-upgrade
}

# Whether the chart may render other objects for an install than for an upgrade. Subcharts and files of values may.
may_tell_install() {
  has "$render_at.valueFiles.0" && return
  grep -q -E 'Is(Install|Upgrade)' "$WORK/values.yaml" && return
  if [ -d "$CHART" ]; then
    [ -d "$CHART/charts" ] || grep -r -q -E 'Is(Install|Upgrade)' "$CHART"
  else
    gzip -dc <"$CHART" 2>/dev/null | grep -q -E 'Is(Install|Upgrade)|/charts/'
  fi
}

# Helm renders against the server only once it serves all the kinds. Until then, what matters is the chart's CRDs.
# Fails, with the server's error in place, if it has none.
render_roughly() {
  ! flag "$render_at.skipCrds" || return 1
  mv "$ERR" "$ERR.server"
  if ! template; then
    helm_within 30 show crds "$CHART"
    { printf -- '---\n# Source: chart/crds/\n' && cat "$OUT"; } >"$OUT.crds"
    if [ -s "$OUT" ]; then mv "$OUT.crds" "$OUT"; fi
  fi
  mv "$ERR.server" "$ERR"
  program tool/helm/split "$OUT"
  [ -s "$WORK/crds.yaml" ]
}

# Finds whose each object is, and ends the step on one that the release may not have. It writes nothing to the cluster.
check_rendered() {
  doing "checking the objects of release $RELEASE"
  until read_rows "$WORK/chart.table" || { [ -n "$RENDER_IS_ROUGH" ] && are_only_kinds_missing; }; do
    kube_setback "checking the objects of release $RELEASE"
  done
  mv "$OUT" "$WORK/chart.rows"
  if [ "$HELM_MAJOR" = 3 ]; then set -- no; else set -- yes; fi
  survey_objects "$WORK/chart.rows" "$WORK/chart.table" "$RELEASE_NAMESPACE/$RELEASE" "$RELEASE_ORIGIN" "$1" \
    "$WORK/stored.table"
}

# Helm never upgrades the CRDs of a crds folder, so they are applied as a manifest is, and Helm skips them.
apply_chart_crds() {
  CRDS_ARE_APPLIED=yes
  has_documents "$WORK/crds.yaml" || return 0
  apply_manifest "$1" "$WORK/crds.yaml" "reading the CRDs of release $RELEASE" -force-crds
}
