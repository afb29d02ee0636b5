#!/bin/sh
# Runs a start-up script and records its outcome (cdktf-kube-install, format 1).
record=@RECORD@
mask=$(umask)
umask 022
mkdir -p "$record" && cd "$record" || exit
note() { echo "$*" >state.new && mv state.new state; }
note running $$
umask 077
sed "s/$(printf '\r')\$//" >script <<'END_OF_STARTUP_SCRIPT'
@SCRIPT@
END_OF_STARTUP_SCRIPT
true >log
umask 022
first=$(sed -n '1{s/ -$//;s/^#!//p;}' script)
case " ${first:=sh} " in *[/\ ]sh\ * | *ash\ * | *[kz]sh\ * | *posh\ *) first="$first -e" ;; esac
(
  set -f
  # shellcheck disable=SC2086
  set -- $first "$record/script"
  umask "$mask"
  cd / || exit
  @ENVIRONMENT@
  exec "$@"
) </dev/null >>log 2>&1
status=$?
rm -f script
note exited $status
cat log
exit $status
