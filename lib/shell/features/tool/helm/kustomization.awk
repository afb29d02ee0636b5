# Prints the kustomization for the patches of the release at a place in the plan. Only Helm 4 shows hooks to a
# post-renderer, so they are left out for both. To kustomize, a name is a pattern.
END {
  for (i = 0; i < plan(at ".patches.#") + 0; i++) {
    name = swap(plan(at ".patches." i ".name"), ".", "[.]")
    patches = append(patches, "{\"path\":\"" i ".json\",\"target\":{\"annotationSelector\":\"!helm.sh/hook\"," \
      "\"kind\":" json_string(plan(at ".patches." i ".kind")) (name == "" ? "" : ",\"name\":" json_string(name)) "}}",
      ",")
  }
  print "{\"resources\":[\"rendered.yaml\"],\"patches\":[" patches "]}"
}
