# Prints the lines of a table whose workload $KUBE_INSTALL_REFUSAL calls invalid. Fails if there are none.
BEGIN { FS = "\t" }

among($6, "Deployment.apps StatefulSet.apps") && (is_named($5) || is_named($6)) {
  print
  found = 1
}

function is_named(kind) { return index(ENVIRON["KUBE_INSTALL_REFUSAL"], kind " \"" $8 "\" is invalid") }

END { exit found ? 0 : 3 }
