# shellcheck shell=sh
# The action of a HostScript: runs its script, again if it may, and says why it failed.

# Sets $script_code, $script_cause and $script_help from the outcome of the job.
explain_job() {
  case $JOB_STATE in exited | late) script_code=KI710 ;; refused) script_code=KI711 ;; *) script_code=KI712 ;; esac
  script_help='its last lines should say why; the next apply starts again at this script'
  case $JOB_STATE in
  exited)
    script_cause="it exited with status $JOB_STATUS"
    [ "$JOB_STATUS" -le 128 ] || [ "$JOB_STATUS" -eq 255 ] ||
      script_cause="it ended with status $JOB_STATUS, which suggests signal $((JOB_STATUS % 128))"
    [ "$JOB_STATUS" -ne 127 ] || script_help='a command is missing: install it, or add its folder to PATH in the script'
    if flag quiet; then script_help="drop \`quiet\` to see its output"; fi
    ;;
  refused)
    script_cause="it could not start: $(tail -n 1 "$JOB_DIR/last")"
    script_help="check the #! line, \`workingDirectory\` and \`uploads\`, and whether the script needs \`sudo\`"
    ;;
  late)
    script_cause='it was still running at the deadline, and was stopped'
    script_help='raise timeout if the script is only slow'
    ;;
  gone)
    script_cause='it vanished: the machine restarted, something killed it, or the connection was down for longer'
    script_cause="$script_cause than reconnectTimeout"
    script_help="a script that reboots should end first (shutdown -r +1), or have \`retries\`"
    ;;
  *)
    script_cause="no connection for over ${JOB_LEASE}s, so the host stops the script: $HOST_CAUSE"
    script_help="$HOST_HELP; for longer outages raise reconnectTimeout"
    ;;
  esac
}

action_script() {
  if skips_removal; then
    warn 'KUBE_INSTALL_SKIP_REMOVAL is set, so the destroy script does not run'
    return
  fi
  script_attempt=1 script_attempts=$(($(setting retries 0) + 1))
  while :; do
    run_job "$1"
    [ "$JOB_STATE.$JOB_STATUS" != exited.0 ] || return 0
    explain_job
    [ "$script_attempts" -eq 1 ] || script_cause="attempt $script_attempt of $script_attempts: $script_cause"
    job_evidence
    record_finding "$script_code" "$JOB_STAGE" "$script_cause" "$script_help"
    case $JOB_STATE in exited | gone) ;; *) give_up ;; esac
    [ "$script_attempt" -lt "$script_attempts" ] || give_up
    say "$script_cause; trying again in $(setting retryDelay 10)s"
    sleep "$(setting retryDelay 10)"
    script_attempt=$((script_attempt + 1))
  done
}
