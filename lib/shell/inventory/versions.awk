# Judges the output of `kubectl version -o json` against the plan's "versions". Prints "level, text, help" lines.

function minor_of(version,    parts) {
  return split(version, parts, /[.]/) >= 2 && parts[1] ~ /^v?1$/ ? parts[2] + 0 : 0
}

function require(side, version, least, by) {
  if (!minor_of(version) || minor_of(version) >= least + 0) return
  print "error\t" side " is " version ", but " by " needs 1." least " or later\tupgrade " side
  exit
}

{ json_feed($0) }

END {
  client = field(json_value(1), "clientVersion.gitVersion")
  server = field(json_value(1), "serverVersion.gitVersion")
  cli = plan("cluster.cli")
  if (server == "") {
    print "error\t" cli " did not report the server's version\tcheck that " cli \
      " is a Kubernetes client and that the address is an API server"
    exit
  }
  # oc 4 reports its own version. 4.N is built from Kubernetes 1.(N + 13). Many builds, OKD's among them, all call
  # themselves v4.2.0-alpha.0, and only their release tells more.
  if (client ~ /^v4\.2\.0-alpha\.0/) client = field_or(json_value(1), "releaseClientVersion", "of no known release")
  if (client ~ /^v?4\.[0-9]/) client = "v1." (substr(client, index(client, ".") + 1) + 13) " (oc " client ")"
  else if (client ~ /^v?3\.[0-9]/) client = "v1." (substr(client, index(client, ".") + 1) + 0) " (oc " client ")"
  for (i = 0; i < plan(at ".versions.#") + 0; i++) {
    need = at ".versions." i
    require("the API server", server, plan(need ".server"), plan(need ".by"))
    require(cli, client, plan(need ".client"), plan(need ".by"))
  }
  print "note\t" cli " " client ", server " server
  skew = minor_of(client) - minor_of(server)
  if (minor_of(client) && (skew > 1 || skew < -1))
    print "warning\t" cli " and the server are more than one minor version apart, which Kubernetes does not support"
}
