# shellcheck shell=sh
# The step's time, in seconds since 1970. Where there is an uptime it follows that, which costs no process and does not
# jump when the machine's clock is set.
#
# Offers: read_clock seconds_spent seconds_left move_deadline outlasts_grace $NOW

start_clock() {
  STARTED=$(date +%s) KUBE_INSTALL_BOOTED=
  if [ -r /proc/uptime ] && IFS=. read -r clock_uptime _ </proc/uptime; then
    KUBE_INSTALL_BOOTED=$((STARTED - clock_uptime))
  fi
  export KUBE_INSTALL_BOOTED
}

# Sets NOW.
read_clock() {
  if [ -n "$KUBE_INSTALL_BOOTED" ] && IFS=. read -r clock_uptime _ </proc/uptime; then
    NOW=$((KUBE_INSTALL_BOOTED + clock_uptime))
  else
    NOW=$(date +%s)
  fi
}

seconds_spent() { read_clock && echo $((NOW - STARTED)); }

# The step's timeout, or what move_deadline has made of it, less the time spent.
seconds_left() {
  read -r _ clock_allowed _ <"$WORK/clock"
  echo $((clock_allowed - $(seconds_spent)))
}

# move_deadline SECONDS: for the waits of this step. The supervisor keeps to the timeout.
move_deadline() { echo "$STARTED $1 $GRACE" >"$WORK/clock"; }

# outlasts_grace SINCE: whether the grace has passed since that value of NOW.
outlasts_grace() { read_clock && [ $((NOW - $1)) -ge "$GRACE" ]; }
