/** The parts of a stack's Terraform JSON that can depend on each other. */
export interface TerraformConfig {
  readonly resource?: Record<string, Record<string, unknown>>;
  readonly data?: Record<string, Record<string, unknown>>;
  readonly module?: Record<string, unknown>;
  readonly locals?: Record<string, unknown>;
}

const ADDRESS = /(?<![\w.-])(?:data\.)?[a-z][\w-]*\.[\w-]+/gi;

/** For the address of each resource, data source, module and local, the addresses that it names. */
export function referenceGraph(config: TerraformConfig): Map<string, string[]> {
  const groups = [
    ...Object.entries(config.resource ?? {}),
    ...Object.entries(config.data ?? {}).map(([type, members]) => [`data.${type}`, members] as const),
    ['module', config.module ?? {}] as const,
    ['local', config.locals ?? {}] as const,
  ];
  const bodies = new Map(
    groups.flatMap(([prefix, members]) => Object.entries(members).map(([name, body]) => [`${prefix}.${name}`, body])),
  );
  const named = (body: unknown): string[] =>
    (JSON.stringify(body).match(ADDRESS) ?? []).filter((address) => bodies.has(address));
  return new Map([...bodies].map(([address, body]) => [address, named(body)]));
}
