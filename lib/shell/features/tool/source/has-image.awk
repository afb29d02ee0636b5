# Reads what kustomize built. Fails unless it has the image that the override at a place in the plan leads to:
# kustomize itself passes over an override that matches nothing.
{
  if (wanted == "") wanted = plan(at ".newName") != "" ? plan(at ".newName") : plan(at ".name")
  image = $NF
  gsub(/["']/, "", image)
  if (image == wanted || starts_with(image, wanted ":") || starts_with(image, wanted "@")) found = 1
}

END { exit found ? 0 : 3 }
