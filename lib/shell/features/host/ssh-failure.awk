# Reads ssh's log for each hop (files 0.log, 1.log, ...) and prints four lines: the number of the hop that failed, a
# verdict and its code, the cause and a remedy. The variable `hops` is how many there are.

function read_log(n,    line, text) {
  while ((getline line < (n ".log")) > 0) {
    sub(/\r$/, "", line)
    text = text line "\n"
  }
  close(n ".log")
  return text
}

function last_line(text,    lines, i) {
  for (i = split(text, lines, "\n"); i > 0; i--) if (lines[i] != "" && lines[i] !~ /^(OpenSSH_|Transferred|Bytes per)/)
    return lines[i]
  return "ssh gave no reason"
}

END {
  for (hop = 0; hop < hops - 1 && read_log(hop) ~ /Authenticated to /; hop++) continue
  own = read_log(hop)
  # The hop before is the one that dials, so it is the one that hears a refusal.
  dialled = hop > 0 ? line_with(read_log(hop - 1), "open failed") : ""
  match_error("ssh", own dialled, error)
  cause = swap(error["cause"], "{from}", hop > 0 ? " from the bastion" : "")
  cause = swap(swap(cause, "{key}", line_with(own, "^SHA256:")), "{said}", last_line(own))
  print hop "\n" error["verdict"] " " error["code"] "\n" cause "\n" error["help"]
}
