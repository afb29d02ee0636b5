# Prints the kubeconfig for a Cluster that is given a server. Certificates are base64 by now.

function member(name, text) { return text == "" ? "" : json_string(name) ":" json_string(text) }

function unbroken(text) {
  gsub(/[ \t\r\n]+/, "", text)
  return text
}

function variable(name, value) { return "{" member("name", name) ",\"value\":" json_string(value) "}" }

function exec_plugin(    command, i, at, args, variables) {
  command = plan("cluster.exec.command")
  # kubectl would start a relative path at the kubeconfig's folder.
  if (command ~ /^[^\/].*\//) command = ENVIRON["ACCESS_FOLDER"] "/" command
  for (i = 0; i < plan("cluster.exec.args.#") + 0; i++)
    args = append(args, json_string(plan("cluster.exec.args." i)), ",")
  for (i = 0; i < plan("cluster.exec.environment.#") + 0; i++) {
    at = "cluster.exec.environment." i
    variables = append(variables, variable(plan(at ".name"), plan(at ".value")), ",")
  }
  for (i = 0; i < plan("cluster.exec.secrets.#") + 0; i++) {
    at = plan("cluster.exec.secrets." i)
    variables = append(variables, variable(at, plan("secrets.cluster.exec." at)), ",")
  }
  return "\"exec\":{" member("apiVersion", plan("cluster.exec.apiVersion")) "," member("command", command) \
    ",\"args\":[" args "],\"env\":[" variables "],\"interactiveMode\":\"Never\"}"
}

function user() {
  if (plan("cluster.exec.command") != "") return exec_plugin()
  if (plan("secrets.cluster.clientKey") == "") return member("token", trim(plan("secrets.cluster.token")))
  return append(member("client-certificate-data", unbroken(plan("secrets.cluster.clientCertificate"))), \
    member("client-key-data", unbroken(plan("secrets.cluster.clientKey"))), ",")
}

BEGIN {
  server = trim(plan("cluster.server"))
  cluster = member("server", (index(server, "://") ? "" : "https://") server)
  cluster = append(cluster, member("certificate-authority-data", unbroken(plan("cluster.caCertificate"))), ",")
  cluster = append(cluster, member("tls-server-name", plan("cluster.tlsServerName")), ",")
  print "{\"apiVersion\":\"v1\",\"kind\":\"Config\",\"current-context\":\"cluster\"," \
    "\"contexts\":[{\"name\":\"cluster\",\"context\":{\"cluster\":\"cluster\",\"user\":\"user\"}}]," \
    "\"clusters\":[{\"name\":\"cluster\",\"cluster\":{" cluster "}}],\"users\":[{\"name\":\"user\",\"user\":{" user() \
    "}}]}"
}
