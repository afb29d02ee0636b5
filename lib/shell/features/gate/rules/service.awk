# The gate service: an HTTP request to a Service through the API server's proxy, so that it needs no cluster DNS.

# Reads kubectl's debug log into PROXY_CODE, PROXY_BODY and PROXY_ERROR. Its layout changed in 1.32.
function read_proxy_log(file,    line, in_body) {
  PROXY_CODE = 0
  PROXY_BODY = PROXY_ERROR = ""
  while ((getline line <file) > 0) {
    if (line ~ /^[IWEF][0-9][0-9][0-9][0-9] /) in_body = 0
    if (line ~ /^(Error from server|error: |Unable to connect|The connection to)/) PROXY_ERROR = line
    else if (match(line, /(Response Status: |"Response".* status=")[0-9]+/))
      PROXY_CODE = substr(line, RSTART + RLENGTH - 3, 3) + 0
    else if (match(line, /"Response Body" body="/))
      PROXY_BODY = field(json_parse(substr(line, RSTART + RLENGTH - 1)), "")
    else if (match(line, /Response Body: |"Response Body" body=</)) {
      PROXY_BODY = substr(line, RSTART + RLENGTH)
      in_body = 1
    } else if (in_body && line != " >") PROXY_BODY = append(PROXY_BODY, trim(line), "\n")
  }
  close(file)
}

function judge_service(    namespace, name, service, selector, error) {
  namespace = target_namespace()
  name = field(TARGET, "name")
  if ((service = get("Service", namespace, name)) == "") return missing("Service", namespace, name)
  if (!probe("service")) return
  read_proxy_log(answer_file(".err"))
  selector = selector_at(service, "spec.selector")
  if (!answer_status()) {
    if (judge_answer(PROXY_CODE ? PROXY_CODE : 200, answer_text(".out"))) return
  } else if ((PROXY_ERROR PROXY_BODY) ~ /no endpoints available for service/) {
    if (selector != "") check_pods_labelled(namespace, selector)
    pending("KI423", "no ready pod is behind that port of the Service",
      "check the port, and that the Service's selector matches the pods")
  } else if ((PROXY_ERROR PROXY_BODY) ~ /error trying to reach service|no service port/) {
    sub(/^Error from server[^:]*: (error trying to reach service: )?/, "", PROXY_ERROR)
    pending("KI423", (PROXY_ERROR ~ /tls:/ ? "TLS error: " : "") PROXY_ERROR,
      "check the gate's port and https, and the Service's targetPort")
  } else if (!PROXY_CODE || PROXY_ERROR ~ /services\/proxy|services ".*" not found/) {
    classify_error(PROXY_ERROR, answer_status(), error)
    give_verdict(error["class"] == "forbidden" ? "suspect" : error["verdict"], error["code"], error["class"],
      error["cause"],
      error["help"])
  } else if (judge_answer(PROXY_CODE, PROXY_BODY)) return
  if (selector != "" && !quotes_log()) quote_pod_log(namespace, selector, "", "")
  look("", "get --raw '" field(TARGET, "url") "'")
}

END { while (next_target("service")) judge_service() }
