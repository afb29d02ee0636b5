# Reads ssh's log for each hop (files 0.log, 1.log, ...) and prints four lines: the number of the hop that failed, a
# verdict, the cause and a remedy. The variable `hops` is how many there are.

function found(verdict, cause, help) {
  print hop; print verdict; print cause; print help
  exit
}

function read_log(number,    line, text) {
  while ((getline line < (number ".log")) > 0) {
    sub(/\r$/, "", line)
    text = text line "\n"
  }
  close(number ".log")
  return text
}

# The first line of the text that matches.
function line_with(text, pattern,    lines, count, i) {
  count = split(text, lines, "\n")
  for (i = 1; i <= count; i++) if (lines[i] ~ pattern) return lines[i]
  return ""
}

function last_line(text,    lines, i) {
  for (i = split(text, lines, "\n"); i > 0; i--) if (lines[i] != "" && lines[i] !~ /^(OpenSSH_|Transferred|Bytes per)/) return lines[i]
  return "ssh gave no reason"
}

BEGIN {
  for (hop = 0; hop < hops - 1 && read_log(hop) ~ /Authenticated to /; hop++) continue
  own = read_log(hop)
  # The hop before is the one that dials, so it is the one that hears a refusal.
  dialled = hop > 0 ? line_with(read_log(hop - 1), "open failed") : ""
  both = own dialled
  from = hop > 0 ? " from the bastion" : ""

  if (own ~ /[Bb]ad configuration|line [0-9]+:/)
    found("hopeless", "ssh refuses its settings: " line_with(own, "[Bb]ad configuration|line [0-9]+:"), "correct `sshOptions`, or update OpenSSH to 7.6 or later")
  if (own ~ /IDENTIFICATION HAS CHANGED|REVOKED HOST KEY/)
    found("hopeless", "its host key is not the expected one; it offered " line_with(own, "^SHA256:"), "if the machine was rebuilt, update `hostKey` or its known_hosts line; if not, something else answers at this address")
  if (own ~ /Host key verification failed/)
    found("hopeless", "its host key is not known", "set `hostKey` to HostKey.pinned(...) or HostKey.acceptNew(), or add the key to known_hosts")
  if (own ~ /Unable to negotiate/)
    found("hopeless", line_with(own, "Unable to negotiate"), "allow one of the algorithms that it offers in `sshOptions`")
  if (own ~ /Load key .*(invalid format|libcrypto)/)
    found("hopeless", "the private key is not in a format that ssh reads", "give the private key, not the .pub file, in OpenSSH or PEM format")
  if (match(own, /Permission denied \([^)]*\)|Too many authentication failures/))
    found("suspect", "it refused the login: " substr(own, RSTART, RLENGTH), "check `user` and the key; a key with a passphrase must be in ssh-agent")
  if (dialled ~ /administratively prohibited/)
    found("suspect", "the bastion does not allow forwarding to it", "check AllowTcpForwarding and PermitOpen on the bastion")
  if (both ~ /Could not resolve|[Nn]ame or service not known|name resolution|nodename nor servname|No address associated/)
    found("pending", "its name does not resolve" from, "check `address`")
  if (both ~ /Connection refused/)
    found("pending", "the connection" from " is refused", "check `port`, and that sshd has started")
  if (both ~ /No route to host|[Nn]etwork is unreachable/)
    found("pending", "there is no route to it" from, "check `address`, routes and firewall rules")
  if (both ~ /timed out/)
    found("pending", "it does not answer" from, "check `address`, `port` and firewall rules, or raise `connectTimeout`")
  found("pending", "the connection closed: " last_line(own), "check that this port is sshd, and read its log")
}
