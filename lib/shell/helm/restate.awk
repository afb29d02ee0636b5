# Prints the stored release in the file "release.json" with the JSON lines that it reads as its manifest. The new
# manifest is added as a last member: of two with one name, Helm takes the later.
BEGIN {
  stored = read_file(work("release.json"))
  if (substr(stored, 1, 1) != "{" || substr(stored, length(stored)) != "}") exit unknown = 3
  printf "%s,\"manifest\":\"", substr(stored, 1, length(stored) - 1)
}

{ printf "---\\n%s\\n", substr(json_string($0), 2, length(json_string($0)) - 2) }

END { if (!unknown) print "\"}" }
