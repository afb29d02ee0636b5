/** The environment of whatever runs in a sandbox. */
import { delimiter } from 'node:path';
import { cacheFolder } from './cache';
import { layout } from './layout';
import { toolset } from './toolsets';

/** Settings that could lead kubectl, Helm, Terraform or ssh to the user's own clusters, files, keys or proxies. */
const USERS_OWN = /^(KUBE(?!_INSTALL_)|HELM_|TF_|TOFU_|ETCD|CONTAINERD_|XDG_|SSH_AUTH_SOCK$|(https?|all|no)_proxy$)/i;

/** This process's environment, with the user's own settings replaced by the files in `state`. */
export function privateEnvironment(state: string): NodeJS.ProcessEnv {
  const { home, kubeconfig, terraformConfig } = layout(state);
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !USERS_OWN.test(name))),
    HOME: home,
    KUBECONFIG: kubeconfig,
    TF_CLI_CONFIG_FILE: terraformConfig,
    CHECKPOINT_DISABLE: '1',
    KUBE_INSTALL_CACHE: cacheFolder(),
  };
}

export function sandboxEnvironment(state: string): NodeJS.ProcessEnv {
  return {
    ...privateEnvironment(state),
    PATH: toolset('base') + delimiter + process.env.PATH,
    KUBE_INSTALL_SANDBOX: state,
  };
}
