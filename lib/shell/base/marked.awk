# Reads the environments of processes, each under head's "==> /proc/PID/environ <==". Prints the pids of this step's.
/^==> / { pid = $3 }
$0 == "KUBE_INSTALL_RUN=" ENVIRON["KUBE_INSTALL_WORK"] && pid != self { printf "%s ", pid }
