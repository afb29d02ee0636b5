# Prints the stored release in the file "release.json" with the JSON lines that it reads as its manifest. What is new is
# added as last members: of two with one name, Helm takes the later.
#
# Helm runs both kinds of delete hooks in one go, and our objects go between them. So hooks=before puts the post-delete
# hooks off, and hooks=after makes the release one that is still to be uninstalled, with those alone.

function rename_event(from, to,    done, rest, size) {
  rest = stored
  while (match(rest, /"events":\[[^]]*\]/)) {
    size = RSTART + RLENGTH
    done = done substr(rest, 1, RSTART - 1) swap(substr(rest, RSTART, RLENGTH), "\"" from "\"", "\"" to "\"")
    rest = substr(rest, size)
  }
  stored = done rest
}

BEGIN { stored = read_file(work("release.json")) }

{ LINES[NR] = "---\\n" substr(json_string($0), 2, length(json_string($0)) - 2) "\\n" }

END {
  if (substr(stored, 1, 1) != "{" || substr(stored, length(stored)) != "}") exit 3
  if (hooks == "before") rename_event("post-delete", "post-delete-put-off")
  if (hooks == "after") {
    rename_event("pre-delete", "pre-delete-done")
    rename_event("post-delete-put-off", "post-delete")
  }
  printf "%s%s,\"manifest\":\"%s\"}\n", substr(stored, 1, length(stored) - 1), \
    (hooks == "after" ? ",\"info\":{\"status\":\"deployed\"}" : ""), join(LINES, NR, "")
}
