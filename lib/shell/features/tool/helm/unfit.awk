# Reads the table of a chart's objects. Fails, with the cause, on a patch of the release at `at` that fits none of them.
BEGIN { FS = "\t" }

{
  RENDERED[$5, $8] = RENDERED[$5, ""] = 1
  NAMES[$5] = append(NAMES[$5], $8)
}

END {
  for (i = 0; i < plan(at ".patches.#") + 0; i++) {
    kind = plan(at ".patches." i ".kind")
    name = plan(at ".patches." i ".name")
    if ((kind, name) in RENDERED) continue
    print "patches[" i "] is for " append(kind, name, " ") ", and the chart renders " \
      (kind in NAMES ? "of that kind only " NAMES[kind] : "nothing of that kind")
    exit 3
  }
}
