import { join } from 'node:path';
import { Construct } from 'constructs';
import { Cluster, Duration, Gate, HealthGate, Host, HostProps, StartupScript } from 'cdktf-kube-install';

export interface RancherProps {
  readonly rancherUrl: string;
  readonly registrationToken: string;
  /** The kubeconfig of the cluster that Rancher is making. */
  readonly kubeconfig: string;
  /** Makes a machine that has Docker and boots with that script, and says how to log in to it. */
  readonly createMachine: (name: string, startup: StartupScript) => HostProps;
  readonly scriptFile?: string;
  readonly recordDirectory?: string;
  /** How long a machine that accepts logins may show no sign of its script. */
  readonly grace?: Duration;
}

const MACHINES = { control: 'etcd controlplane', worker: 'worker' };

/** Adds nodes to a Rancher cluster. The apply is green only once each machine's script has run and each role has a Ready node. */
export function rancherNodes(stack: Construct, props: RancherProps): HealthGate {
  const booted = Object.entries(MACHINES).map(([name, roles]) => {
    const machine = new Construct(stack, name);
    // Whatever line ends the checkout gave the file, the machine gets LF.
    const script = new StartupScript(machine, 'startup', {
      scriptFile: props.scriptFile ?? join(__dirname, 'register-node.sh'),
      environment: {
        AGENT_IMAGE: 'rancher/rancher-agent:v2.4.8',
        RANCHER_URL: props.rancherUrl,
        REGISTRATION_TOKEN: props.registrationToken,
        ROLES: roles,
      },
      recordDirectory: props.recordDirectory,
    });
    const host = new Host(machine, name, props.createMachine(name, script));
    return new HealthGate(machine, `${name}-booted`, {
      gates: [Gate.startupScript({ host, script })],
      grace: props.grace,
    });
  });

  // Rancher starts no API server until it has machines for it.
  const patience = Duration.minutes(20);
  const cluster = new Cluster(stack, 'cluster', {
    kubeconfig: props.kubeconfig,
    dependsOn: booted,
    grace: patience,
    timeout: patience,
  });
  return new HealthGate(stack, 'nodes', {
    cluster,
    gates: [Gate.nodeRoles(['etcd', 'controlplane', 'worker'])],
    timeout: patience,
  });
}
