# Puts $PORT, $PORT_NAME and $URL in the place of the marks that lib/features/tool/expose-objects.ts leaves in objects.
#
# A router matches a Route's targetPort with the endpoints, so the number of the Service's port would not do, while its
# name does. A port with no name is the Service's only one, and the Route then needs none.
BEGIN { name = ENVIRON["PORT_NAME"] }

{
  line = swap($0, "\"port\":\"@kube-install:route-port@\",",
    name == "" ? "" : "\"port\":{\"targetPort\":" json_string(name) "},")
  line = swap(line, "\"@kube-install:service-port@\"", "{\"number\":" ENVIRON["PORT"] "}")
  print swap(line, "\"@kube-install:url@\"", json_string(ENVIRON["URL"]))
}
