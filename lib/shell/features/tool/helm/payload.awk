# Reads one of Helm's Secrets as the server sends it, and prints the release in it.
(at = index($0, "\"data\":{\"release\":\"")) {
  rest = substr($0, at + 19)
  print substr(rest, 1, index(rest, "\"") - 1)
}
