# Prints the verdict, the cause and the help for a failed download, from curl's `status`, the HTTP `code` and its message.

function answer(verdict, cause, help) { print verdict "\n" cause "\n" help }

NR == 1 {
  message = $0
  sub(/^curl: \([0-9]+\) /, "", message)
  sub(/ after [0-9]+ (ms|milliseconds)/, "", message)
}

END {
  if (status == 22 && code ~ /^(401|403)$/) answer("hopeless", "the server answered " code, "give headers that it accepts")
  else if (status == 22 && code ~ /^(408|429|5..)$/) answer("suspect", "the server answered " code, "apply again when the server is well")
  else if (status == 22) answer("hopeless", "the server answered " code, "correct the URL")
  else if (status == 63) answer("hopeless", "the file is over the limit of a source", "split it, or install it with Helm")
  else if (among(status, "60 77")) answer("hopeless", message, "give the server's CA in caCertificate")
  else if (among(status, "1 3 47")) answer("hopeless", message, "correct the URL; one with https is not followed to http")
  else answer("suspect", message, "check the URL, and that this machine can reach it")
}
