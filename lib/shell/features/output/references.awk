# Reads the step's references, and prints those that are due "when": number, namespace, name, key, form.
{
  source = json_parse($0)
  if (field(source, "when") == when)
    print NR - 1, field(source, "namespace"), field(source, "name"), field(source, "key"),
      (is_true(source, "base64") ? "base64" : "text")
}
