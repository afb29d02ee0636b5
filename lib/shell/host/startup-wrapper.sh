#!/bin/sh
# Runs a start-up script and records its outcome for a gate (cdktf-kube-install, format 1).
umask_before=$(umask)
umask 022
record=@RECORD@
mkdir -p "$record" && cd "$record" || exit
note() { echo "@DIGEST@ $*" >state.new && mv state.new state; }
note running $$
umask 077
sed "s/$(printf '\r')\$//" >script <<'END_OF_STARTUP_SCRIPT'
@SCRIPT@END_OF_STARTUP_SCRIPT
: >log
umask 022
(
  umask "$umask_before"
  cd / || exit
  set -- "$record/script"
@ENVIRONMENT@  exec @INTERPRETER@ "$1"
) </dev/null >>log 2>&1
status=$?
rm -f script
note exited $status
cat log
exit $status
