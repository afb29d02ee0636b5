# shellcheck shell=sh
# Changes a workload's strategy to one without a rollingUpdate. The server gave that field its defaults, no manager owns
# it, and so no apply can take it away. A manager of ours first takes the field, and then drops it.
#
# Offers: switch_strategy end_strategy_switch

# switch_strategy TABLE CAUSE: for each workload of the table that the error names. Fails if that was tried before.
switch_strategy() {
  (export KUBE_INSTALL_REFUSAL="$2" && program inventory/strategy "$1") >"$WORK/strategy.named" || return 1
  true >>"$WORK/strategy.done"
  tab_awk 'FILENAME == ARGV[1] { done[$0] = 1; next } !($0 in done)' "$WORK/strategy.done" "$WORK/strategy.named" \
    >"$WORK/strategy.new"
  if [ ! -s "$WORK/strategy.new" ]; then
    end_strategy_switch
    return 1
  fi
  cat "$WORK/strategy.new" >>"$WORK/strategy.done"
  read_rows "$WORK/strategy.new" || return 1
  program inventory/strategy-stubs "$OUT" "$WORK/strategy.new"
  set_fields "$WORK/strategy.taken" "$MANAGER-strategy" && set_fields "$WORK/strategy.switched" "$MANAGER-strategy"
}

# Once the source has been applied, and so owns the strategy's type itself. The survey lists those to release.
end_strategy_switch() {
  [ ! -s "$WORK/strategy.released" ] || release_fields "$WORK/strategy.released" "$MANAGER-strategy" || :
}
