import { Construct } from 'constructs';
import { Cluster, Duration, Gate, HealthGate, Host, HostKey, HostScript } from 'cdktf-kube-install';

export interface Machine {
  readonly address: string;
  readonly port?: number;
  /** The public key of its sshd. */
  readonly hostKey: string;
}

export interface BastionProps {
  /** It has git and Ansible. */
  readonly bastion: Machine;
  /** Its address is private: only the bastion reaches it. */
  readonly master: Machine;
  readonly user: string;
  /** The key of that user on both machines. */
  readonly privateKey: string;
  readonly installerRepository?: string;
  readonly brokerUrl?: string;
  readonly brokerTimeout?: Duration;
}

/** A tag, so that every apply runs the same installer. */
export const INSTALLER_RELEASE = 'openshift-ansible-3.11.1159-1';

/** Installs OpenShift 3 with Ansible from a bastion. Each phase is a step of its own, so an apply resumes at the one that failed. */
export function bastionInstall(stack: Construct, props: BastionProps): Cluster {
  const { user, privateKey } = props;
  const login = ({ hostKey, ...where }: Machine) => ({ ...where, user, privateKey, hostKey: HostKey.pinned(hostKey) });
  const bastion = new Host(stack, 'bastion', login(props.bastion));
  const master = new Host(stack, 'master', { ...login(props.master), bastion });

  const installer = new HostScript(stack, 'installer', {
    host: bastion,
    script: `
      rm -rf ~/openshift-ansible
      git -c advice.detachedHead=false clone --quiet --depth 1 --branch "$RELEASE" "$REPOSITORY" ~/openshift-ansible`,
    environment: {
      REPOSITORY: props.installerRepository ?? 'https://github.com/openshift/openshift-ansible',
      RELEASE: INSTALLER_RELEASE,
    },
    retries: 2,
    gates: [Gate.command({ runOn: master, description: 'a login', script: 'true' })],
  });

  const phase = (playbook: string, after: HostScript, minutes: number): HostScript =>
    new HostScript(stack, playbook, {
      host: bastion,
      // The uploads land in a private folder that goes when the phase ends, so the key does not stay on the bastion.
      script: `
        export ANSIBLE_SSH_COMMON_ARGS="-o HostKeyAlias=master -o UserKnownHostsFile=$PWD/known_hosts"
        ansible-playbook --inventory inventory --private-key "$PWD/key" ~/openshift-ansible/playbooks/"$PLAYBOOK.yml"`,
      environment: { PLAYBOOK: playbook },
      uploads: [
        { destination: 'inventory', content: inventory(props) },
        { destination: 'known_hosts', content: `master ${props.master.hostKey}\n` },
        { destination: 'key', secretContent: privateKey },
      ],
      rerunOn: [INSTALLER_RELEASE],
      dependsOn: [after],
      timeout: Duration.minutes(minutes),
    });
  const deployed = phase('deploy_cluster', phase('prerequisites', installer, 20), 90);

  // kubectl runs on the master, with the kubeconfig that the installer left there. Both versions are checked first.
  const cluster = new Cluster(stack, 'cluster', {
    host: master,
    kubeconfigPath: '~/.kube/config',
    dependsOn: [deployed],
  });

  new HealthGate(stack, 'platform', {
    cluster,
    gates: [
      Gate.nodeRoles(['master', 'infra', 'compute']),
      // Only the cluster's machines resolve this name. The cluster works without the broker, so it only warns.
      Gate.http({
        runOn: master,
        url: props.brokerUrl ?? 'https://apiserver.openshift-template-service-broker.svc/healthz',
        insecure: true,
        bodyEquals: 'ok',
        optional: true,
        timeout: props.brokerTimeout ?? Duration.minutes(2),
      }),
    ],
  });
  return cluster;
}

function inventory({ master, user }: BastionProps): string {
  return `[OSEv3:children]
masters
etcd
nodes

[OSEv3:vars]
ansible_user=${user}
ansible_become=true
openshift_deployment_type=origin
openshift_release=3.11

[masters]
master ansible_host=${master.address} ansible_port=${master.port ?? 22}

[etcd]
master

[nodes]
master openshift_node_group_name=node-config-all-in-one
`;
}
