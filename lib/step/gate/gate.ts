import { BoundGate, GateContext } from './binding';
import { CloudInitGateOptions, StartupScriptGateOptions } from './boot-options';
import { cloudInitGate, startupScriptGate } from './boot-targets';
import {
  conditionTarget,
  countTarget,
  fieldTarget,
  logLineTarget,
  nodeRolesTarget,
  objectTarget,
} from './object-targets';
import {
  AdmitsGateOptions,
  CommandGateOptions,
  ConditionGateOptions,
  CountGateOptions,
  FieldGateOptions,
  GateOptions,
  HttpGateOptions,
  LogLineGateOptions,
  ObjectGateOptions,
  ServiceGateOptions,
  TcpGateOptions,
} from './options';
import { admitsGate, commandGate, httpGate, serviceGate, tcpGate } from './probe-targets';

/** Something that must be true before a step passes. A gate that chooses objects never passes on no match. */
export class Gate {
  /** The objects are healthy, by the same rules as applied objects. */
  public static rollout(options: ObjectGateOptions): Gate {
    return new Gate(options, (context) => ({ target: objectTarget('rollout', options, context) }));
  }

  /** At least one such object exists, and is not being deleted. */
  public static exists(options: ObjectGateOptions): Gate {
    return new Gate(options, (context) => ({ target: objectTarget('exists', options, context) }));
  }

  /** The API server says that there is no such object. */
  public static absent(options: ObjectGateOptions): Gate {
    return new Gate(options, (context) => ({ target: objectTarget('absent', options, context) }));
  }

  /** The number of such objects is in a range. */
  public static count(options: CountGateOptions): Gate {
    return new Gate(options, (context) => ({ target: countTarget(options, context) }));
  }

  /** Each of the objects has a condition, for its current generation. */
  public static condition(options: ConditionGateOptions): Gate {
    return new Gate(options, (context) => ({ target: conditionTarget(options, context) }));
  }

  /** A field of each of the objects has one of some values. */
  public static field(options: FieldGateOptions): Gate {
    return new Gate(options, (context) => ({ target: fieldTarget(options, context) }));
  }

  /** A Service answers an HTTP request, sent through the API server's proxy: it needs no cluster DNS or ingress. */
  public static service(options: ServiceGateOptions): Gate {
    return new Gate(options, (context) => serviceGate(options, context));
  }

  /** A URL answers the runner, or a host. It needs curl there. */
  public static http(options: HttpGateOptions): Gate {
    return new Gate(options, (context) => httpGate(options, context));
  }

  /** A port accepts a connection from the runner, or from a host. It needs curl there. */
  public static tcp(options: TcpGateOptions): Gate {
    return new Gate(options, (context) => tcpGate(options, context));
  }

  /** A dry-run create of an object passes admission, which proves that its webhooks answer. */
  public static admits(options: AdmitsGateOptions): Gate {
    return new Gate(options, (context) => admitsGate(options, context));
  }

  /** Each role, such as "etcd", "controlplane" or "worker", has a Ready node. */
  public static nodeRoles(roles: string[], options: GateOptions = {}): Gate {
    return new Gate(options, (context) => ({ target: nodeRolesTarget(roles, context) }));
  }

  /** Pods have logged a line. */
  public static logLine(options: LogLineGateOptions): Gate {
    return new Gate(options, (context) => ({ target: logLineTarget(options, context) }));
  }

  /** A script of yours exits with 0. It is run until it does. */
  public static command(options: CommandGateOptions): Gate {
    return new Gate(options, (context) => commandGate(options, context));
  }

  /** A machine has run its StartupScript to the end, with success. A failure is reported with its status and log. */
  public static startupScript(options: StartupScriptGateOptions): Gate {
    return new Gate(options, (context) => startupScriptGate(options, context));
  }

  /** cloud-init has finished on a machine, without an error. */
  public static cloudInit(options: CloudInitGateOptions): Gate {
    return new Gate(options, (context) => cloudInitGate(options, context));
  }

  private constructor(
    private readonly options: GateOptions,
    private readonly bind: (context: GateContext) => BoundGate,
  ) {}

  /** @internal */
  public _bind(context: GateContext): BoundGate {
    const { target, needs } = this.bind(context);
    const timeout = context.checks.seconds('timeout', this.options.timeout);
    return { target: { ...target, optional: this.options.optional, timeout }, needs };
  }
}
