# Prints a kubeconfig that does nothing but choose the context.
BEGIN {
  print "{\"apiVersion\":\"v1\",\"kind\":\"Config\",\"current-context\":" json_string(plan("cluster.context")) "}"
}
