import { GateContext, namespaceFor, requireCluster } from './binding';
import {
  ConditionGateOptions,
  ConditionMatch,
  CountGateOptions,
  FieldGateOptions,
  LogLineGateOptions,
  ObjectGateOptions,
  StatusGateOptions,
} from './options';
import { Selection, StatusSelection, Target, WantedCondition } from '../../contract/targets';
import { Checks } from '../../core/checks';
import { kindInfo } from '../../core/kinds';
import { containsToken, hasToken } from '../../core/tokens';

/** A target that chooses objects, for the rule of that name. */
export function objectTarget<R extends Target['rule']>(
  rule: R,
  options: ObjectGateOptions,
  context: GateContext,
): Selection & { rule: R } {
  const { checks } = context;
  requireCluster(context);
  const kind = checks.text('kind', options.kind);
  if (!hasToken(kind) && !/^[A-Z][A-Za-z0-9]*$/.test(kind)) {
    checks.refuse('kind', `is ${JSON.stringify(kind)}`, 'write it as in a manifest, such as "Deployment"');
  }
  const info =
    kindInfo(kind, options.apiVersion) ??
    checks.refuse('apiVersion', `is missing, and ${kind} is not a built-in kind`, 'give it');
  if (options.apiVersion !== undefined && hasToken(options.apiVersion) && !options.apiVersion.includes('/')) {
    checks.refuse('apiVersion', 'is one token', 'write it as "group/version", where either part may be a token');
  }
  const unplaced =
    info.namespaced === false ||
    (info.namespaced === undefined && (options.namespace ?? context.namespace) === undefined);
  return {
    rule,
    type: info.type,
    namespace: unplaced ? undefined : namespaceFor(options.namespace, context),
    name:
      checks.oneOf(options, ['name', 'selector'], true) === 'name'
        ? checks.name('name', options.name, 'segment')
        : undefined,
    selector: checks.selector('selector', options.selector),
  };
}

export function countTarget(options: CountGateOptions, context: GateContext): Target {
  const atLeast = context.checks.integer('atLeast', options.atLeast, 1);
  const atMost = context.checks.integer('atMost', options.atMost, containsToken(atLeast) ? 1 : (atLeast ?? 1));
  return { ...objectTarget('count', options, context), atLeast, atMost };
}

function statusTarget<R extends Target['rule']>(
  rule: R,
  options: StatusGateOptions,
  context: GateContext,
): StatusSelection & { rule: R } {
  const { checks } = context;
  const target = objectTarget(rule, options, context);
  const within = checks.within('operator');
  const operator = options.operator && {
    selector: within.selector('selector', within.text('selector', options.operator.selector)),
    namespace: namespaceFor(options.operator.namespace ?? options.namespace, { ...context, checks: within }),
    container: options.operator.container,
  };
  const podNamespace = options.pods === undefined ? undefined : namespaceFor(options.namespace, context);
  return { ...target, pods: checks.selector('pods', options.pods), podNamespace, operator };
}

export function conditionTarget(options: ConditionGateOptions, context: GateContext): Target {
  const match = ({ type, status, reason }: ConditionMatch, checks: Checks): WantedCondition => ({
    type: checks.text('type', type),
    status,
    reason,
  });
  return {
    ...statusTarget('condition', options, context),
    condition: match(options, context.checks),
    failOn: context.checks.each('failOn', options.failOn, match),
    suspectOn: context.checks.each('suspectOn', options.suspectOn, match),
  };
}

export function fieldTarget(options: FieldGateOptions, context: GateContext): Target {
  const { checks } = context;
  const { oneOf, failOn, suspectOn } = options;
  const path = checks.text('path', options.path);
  if (!hasToken(path) && !/^\.?[\w/:-]+(\.[\w/:-]+|\[\d+\])*$/.test(path)) {
    checks.refuse(
      'path',
      `is ${JSON.stringify(path)}`,
      'write keys and indexes, such as "status.ingress[0].host"; for a condition, use Gate.condition',
    );
  }
  if (oneOf?.length === 0)
    checks.refuse('oneOf', 'is empty, so nothing could pass', 'give a value, or leave it out to accept any');
  return { ...statusTarget('field', options, context), path, oneOf, failOn, suspectOn };
}

export function logLineTarget(options: LogLineGateOptions, context: GateContext): Target {
  context.checks.oneOf(options, ['pod', 'selector']);
  const { pod: name, selector, namespace, container, failOn } = options;
  const contains = context.checks.text('contains', options.contains);
  return {
    ...objectTarget('logLine', { kind: 'Pod', name, selector, namespace }, context),
    contains,
    container,
    failOn,
  };
}

export function nodeRolesTarget(roles: string[], context: GateContext): Target {
  requireCluster(context);
  if (!Array.isArray(roles) || roles.length === 0)
    context.checks.refuse('roles', 'is empty', 'name at least one, such as "worker"');
  return { rule: 'nodeRoles', label: 'node roles', roles };
}
