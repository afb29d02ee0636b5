# Reads a release as Helm has just stored it, and prints what seems to be its manifest. Values come before that and may
# have a member of the same name, as do the hooks after it.
{
  gsub(/\\\\/, "\003")
  gsub(/\\"/, "\004")
  for (i = split($0, parts, ",\"manifest\":\""); i > 1; i--) {
    size = index(parts[i], "\"")
    if (substr(parts[i], size, 12) !~ /^","(hooks|version)":/) continue
    print unescape(substr(parts[i], 1, size - 1))
    exit
  }
}
