# Formats a finding. Terraform shows only the last 8 KB of a failure and rewraps lines that are not indented, so the
# report is indented and stays under 7 KB.

function row(label, text, limit) {
  if (text != "") printf "    %-7s %s\n", label, shorten(printable(redact(text)), limit)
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
  failure = plan("failure") == "" ? "is not healthy" : plan("failure")
  if (form == "warning")
    failure = (plan("optional") == "true" ? "is optional and " failure : "goes on without an optional gate")
  # Terraform would wrap the first line of the output along with its own words.
  print "\n  " form ": " shorten(name, 200) " " failure " after " times
  if (late == "yes" && PART["cause", 1] == "") {
    PART["cause", 1] = "the deadline passed before this stage ended"
    if (PART["help", 1] == "") PART["help", 1] = "raise timeout if the stage is only slow"
  }
  row("stage:", PART["stage", 1], 300)
  row("cause:", PART["cause", 1], 900)
  for (i = 1; i <= COUNT["evidence"] && i <= 20; i++) row(i == 1 ? "seen:" : "", PART["evidence", i], 180)
  for (i = 1; i <= COUNT["also"] && i <= 4; i++) row(i == 1 ? "also:" : "", PART["also", i], 180)
  row("help:", PART["help", 1], 400)
  row("look:", PART["look", 1], 300)
}
