import { ITerraformDependable } from 'cdktf';
import { Host, requireHost } from './host';
import { Need } from '../step';
import { HostPlace, HostSettings, Secrets } from '../../contract/header';
import { Checks } from '../../core/checks';

/** What a step's hosts add to it. */
export interface HostsOfStep {
  /** Becomes "hosts" in the plan. */
  readonly settings?: HostSettings[];
  /** Becomes "secrets" in the plan. */
  readonly secrets?: Secrets;
  readonly targets?: unknown[];
  readonly needs: Need[];
  readonly dependsOn: ITerraformDependable[];
}

/** The hosts that one step talks to. Actions and gates hold only a host's place, so a new key or bastion reruns nothing. */
export class StepHosts {
  private readonly hosts: Host[] = [];

  /** The host's place in the plan. */
  public place(checks: Checks, prop: string, host: Host | undefined): HostPlace {
    const checked = requireHost(checks, prop, host);
    if (!this.hosts.includes(checked)) this.hosts.push(checked);
    return `hosts.${this.hosts.indexOf(checked)}`;
  }

  /** Ask last, when every host has its place. */
  public render(): HostsOfStep {
    if (this.hosts.length === 0) return { needs: [], dependsOn: [] };
    const routes = this.hosts.map((host, index) => host._route(`hosts.${index}`));
    return {
      settings: routes.map((route) => route.settings),
      secrets: routes.some((route) => route.secrets.length > 0)
        ? { hosts: routes.map((route) => route.secrets) }
        : undefined,
      targets: routes.map((route) => route.target),
      needs: [{ command: 'ssh' }],
      dependsOn: routes.flatMap((route) => route.dependsOn),
    };
  }
}
