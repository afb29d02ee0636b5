# Formats a finding. Terraform shows only the last 8 KB of a failure and rewraps lines that are not indented, so the
# report is indented and stays under 8 KB.

function row(label, text, limit) {
  if (text != "") printf "    %-7s %s\n", label, shorten(printable(redact(text)), limit)
}

# A result holds no evidence: a pod's log may hold a secret that we do not know.
function print_result(    count, parts, i) {
  print "name\t" name
  count = split("code stage cause help", parts, " ")
  for (i = 1; i <= count; i++) print parts[i] "\t" shorten(printable(redact(PART[parts[i], 1])), 2000)
}

function explain_end() {
  if (late == "interrupted") {
    PART["code", 1] = "KI008"
    PART["cause", 1] = append("the apply was interrupted", PART["cause", 1], ", while: ")
    PART["help", 1] = "apply again: this step then starts over"
  } else if (late == "yes" && PART["cause", 1] == "") {
    PART["cause", 1] = "the deadline passed before this stage ended"
    if (PART["help", 1] == "") PART["help", 1] = "raise timeout if the stage is only slow"
  }
  if (PART["code", 1] == "") PART["code", 1] = "KI001"
}

{
  tab = index($0, "\t")
  part = substr($0, 1, tab - 1)
  PART[part, ++COUNT[part]] = substr($0, tab + 1)
}

END {
  name = printable(redact(plan("name")))
  times = duration(spent) " (limit " duration(plan("timeout")) ")"
  if (form == "heartbeat") {
    print "  still waiting after " times ": " shorten(printable(redact(PART["stage", 1])), 300)
    exit
  }
  explain_end()
  if (form == "result") {
    print_result()
    exit
  }
  failure = plan("failure") == "" ? "is not healthy" : plan("failure")
  if (form == "warning")
    failure = (plan("optional") == "true" ? "is optional and " failure : "goes on without an optional gate")
  # Terraform would wrap the first line of the output along with its own words.
  print "\n  " form ": " shorten(name, 200) " " failure " after " times
  row("stage:", PART["stage", 1], 300)
  row("cause:", PART["cause", 1], 900)
  for (i = 1; i <= COUNT["evidence"] && i <= 20; i++) row(i == 1 ? "seen:" : "", PART["evidence", i], 180)
  row("same:", PART["same", 1], 300)
  for (i = 1; i <= COUNT["also"] && i <= 4; i++) row(i == 1 ? "also:" : "", PART["also", i], 180)
  row("help:", PART["help", 1], 400)
  row("look:", PART["look", 1], 300)
  row("code:", PART["code", 1] " (cdktf-kube-install explain " PART["code", 1] ")", 100)
  row("passed:", PART["passed", 1], 300)
}
