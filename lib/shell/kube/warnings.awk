# Prints each warning of the API server once. An admission policy may quote a Secret's values in one.
sub(/^Warning: /, "warning: ") && !SEEN[$0]++ { print "  " printable(redact_from("secret-data", $0)) }
