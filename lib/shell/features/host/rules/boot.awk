# The gates on a machine's first boot: a StartupScript, and cloud-init. host/remote/boot.sh gives the answers.

function quote_boot_log(lines, from, count,    i) {
  if (plan("quoteLogs") != "false") for (i = from; i <= count; i++) if (trim(lines[i]) != "") evidence("| " lines[i])
}

function judge_startup(    lines, count, state) {
  if (!probe("startup")) return
  count = split(answer_text(".out"), lines, "\n")
  split(lines[1], state, " ")
  if (state[1] == "exited" && state[2] == "0") return pass_for_good("it has finished")
  if (state[1] == "exited")
    hopeless("KI720", "it exited with status " state[2],
      "correct the script, or what it relies on, and replace the machine; its log is " field(TARGET, "record") "/log")
  else if (state[1] == "running")
    pending("KI720", "it is still running", "raise timeout if it is only slow; its log is " field(TARGET, "record") \
      "/log")
  else if (state[1] == "killed")
    suspect("KI720", "killed", "it was killed before it finished",
      "look for a reboot or the out-of-memory killer, and replace the machine")
  else if (state[1] == "queued")
    pending("KI720", "it has not started: cloud-init is still running",
      "see /var/log/cloud-init-output.log on the machine")
  else if (state[1] == "superseded")
    suspect("KI720", "absent", "it has not started: the machine ran another script, or an earlier text of this one",
      "replace the machine, since a change to its start-up script does not run it again")
  else
    suspect("KI720", "absent", "it has not started: the machine has no record of it",
      "give the machine this StartupScript's text or base64, unchanged, as its user data or start-up script; CRLF " \
      "line ends stop it from running")
  quote_boot_log(lines, 2, count)
}

function judge_cloud_init(    lines, count, end, said, status) {
  if (!probe("cloud_init")) return
  count = split(answer_text(".out"), lines, "\n")
  status = lines[1]
  # Of the long form, only the errors and the detail are news.
  for (end = 2; end <= count && lines[end] != "--"; end++)
    if (lines[end] !~ /^(\.*|(extended_status|boot_status_code|last_update|time):.*)$/ &&
      lines[end] !~ /^((detail|(recoverable_)?errors):|.*: (\[\]|[{][}]))$/)
      said = append(said, trim(lines[end]), "; ")
  sub(/^\.+/, "", said)

  if (status == "127") hopeless("KI721", "it is not installed", "use an image that has cloud-init, or drop this gate")
  else if (said ~ /usage: /)
    hopeless("KI721", "it is too old to report its status", "use an image with cloud-init 18.1 or later")
  else if (status == "124")
    pending("KI721", "it has not finished",
      "raise timeout if it is only slow; see /var/log/cloud-init-output.log on the machine")
  else if (said ~ /status: disabled/)
    hopeless("KI721", "it is disabled, so no user data has run", "see `cloud-init status --long` on the machine")
  else if (status == "0") return pass_for_good("it has finished")
  else if (status == "2" && !is_true(TARGET, "strict")) {
    warning(current_stage() " has finished with recoverable errors: " said)
    note_warned()
    return pass_for_good("")
  } else if (status == "2")
    hopeless("KI721", "it finished with recoverable errors: " said, "correct the user data, or drop `strict`")
  else hopeless("KI721", "it failed with status " status ": " said,
    "correct the user data and replace the machine; see /var/log/cloud-init-output.log there")
  quote_boot_log(lines, end + 1, count)
}

END {
  while (next_target("startup")) judge_startup()
  while (next_target("cloudInit")) judge_cloud_init()
}
