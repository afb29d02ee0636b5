# Reads the table of steps, and names each step of $KUBE_INSTALL_TEARDOWNS, "KEY NAME" items between commas, that it
# lacks.
BEGIN { FS = "\t" }
{ DECLARED[$1] = 1 }

END {
  count = split(ENVIRON["KUBE_INSTALL_TEARDOWNS"], items, ",")
  for (i = 1; i <= count; i++) {
    if (substr(items[i], 1, index(items[i], " ") - 1) in DECLARED) continue
    print "  warning: " substr(items[i], index(items[i], " ") + 1) \
      " is no longer in the code, so its destroyScript did not run. " \
      "Run it by hand if the construct was not just renamed"
  }
}
