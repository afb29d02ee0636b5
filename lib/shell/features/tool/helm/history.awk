# Reads the rows of history.tmpl, or the server's list of the same Secrets. Prints what look_at_release sets.

function take_revision(n, its_status, began, its_creator, made) {
  if (n + 0 > last) {
    last = n + 0
    status = its_status
    age = now - epoch(began)
    creator = or_dash(its_creator)
    is_ours = made "" == n ""
  }
  if (its_status ~ /^(deployed|superseded)$/ && n + 0 > good) good = n + 0
  if (its_status == "deployed" && n + 0 > deployed) deployed = n + 0
}

function label(secret, name) { return field(secret, "metadata.labels." name) }

BEGIN {
  status = "absent"
  creator = "-"
  json_skip("managedFields")
}

/^[0-9]/ { take_revision($1, $2, $3, $4, $5) }

/^[{]/ {
  for (i = parse_objects($0, secrets); i > 0; i--)
    take_revision(label(secrets[i], "version"), label(secrets[i], "status"),
      field(secrets[i], "metadata.creationTimestamp"), label(secrets[i], "cdktf-kube-install/created-by"),
      label(secrets[i], "cdktf-kube-install/revision"))
}

END {
  print status, last + 0, duration(age > 0 ? age : 0), creator, (status == "uninstalled" ? 0 : good + 0),
    (deployed ? deployed : last + 0), (is_ours ? "ours" : "theirs")
}
