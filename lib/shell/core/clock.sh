# shellcheck shell=sh
# The step's time, in seconds since 1970. Where there is an uptime it follows that, which costs no process and does not
# jump when the machine's clock is set.

start_clock() {
  STARTED=$(date +%s) KUBE_INSTALL_BOOTED=
  if [ -r /proc/uptime ] && IFS=. read -r clock_uptime _ </proc/uptime; then KUBE_INSTALL_BOOTED=$((STARTED - clock_uptime)); fi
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
