/** The user's code, as the edits have left it. */
import { CodeEdit, Policy, SourceKind } from './edits';
import { IDS, THINGS } from './things';

export interface Declaration {
  readonly id: string;
  tool: string;
  value: number;
  /** From `objectOptions`. */
  policy: Policy;
  take: boolean;
}

interface Settings {
  name: string;
  release: string;
  source: SourceKind;
  policy: Policy;
  take: boolean;
  optional: boolean;
  after: string[];
}

/** A ToolDeployment. Its key stays when it is renamed. */
export interface Tool extends Readonly<Settings> {
  readonly key: string;
  readonly objects: Readonly<Declaration>[];
}

const FIRST_SOURCES: Record<string, SourceKind> = {
  a: 'objects',
  b: 'chart',
  c: 'url',
  d: 'chart',
  e: 'kustomize',
  f: 'token',
};

export const TOOLS = Object.keys(FIRST_SOURCES);

export class Program {
  private readonly settings: Record<string, Settings> = {};
  private readonly declarations = new Map<string, Declaration>();
  private changes = 0;

  constructor() {
    for (const [key, source] of Object.entries(FIRST_SOURCES)) {
      const name = `${key}0`;
      this.settings[key] = { name, release: name, source, policy: 'default', take: false, optional: false, after: [] };
    }
  }

  /** The tools that have objects. The others are not in the stack. */
  tools(): Tool[] {
    const all = IDS.flatMap((id) => this.declarations.get(id) ?? []);
    const keys = TOOLS.filter((key) => all.some(({ tool }) => tool === key));
    return keys.map((key) => ({
      ...this.settings[key],
      key,
      after: this.settings[key].after.filter((other) => keys.includes(other)),
      objects: all.filter(({ tool }) => tool === key).map((declaration) => ({ ...declaration })),
    }));
  }

  /** Makes an edit, and tells whether the stack is any different for it. */
  edit(edit: CodeEdit): boolean {
    const before = JSON.stringify(this.tools());
    this.make(edit);
    return JSON.stringify(this.tools()) !== before;
  }

  /** Puts each object after its Namespace or CRD where that is yet to be made, or else drops the object. */
  order(exists: (id: string) => boolean): void {
    for (const { id, tool } of [...this.declarations.values()]) {
      const { within } = THINGS[id];
      if (within && !exists(within) && !this.putAfter(tool, within)) this.declarations.delete(id);
    }
  }

  private putAfter(tool: string, container: string): boolean {
    const maker = this.declarations.get(container)?.tool;
    if (!maker) return false;
    if (maker !== tool) return !this.settings[maker].optional && this.depend(tool, maker);
    // Helm cannot install a resource whose CRD is a template of the same chart.
    const { kind, inCrdsFolder = false } = THINGS[container];
    return this.settings[tool].source !== 'chart' || kind === 'Namespace' || inCrdsFolder;
  }

  private depend(tool: string, on: string): boolean {
    const leadsBack = (key: string): boolean => key === tool || this.settings[key].after.some(leadsBack);
    if (leadsBack(on)) return false;
    this.settings[tool].after = [...new Set([...this.settings[tool].after, on])];
    return true;
  }

  private make(edit: CodeEdit): unknown {
    const object = this.declarations.get(edit[1]);
    const tool = this.settings[edit[1]];
    switch (edit[0]) {
      case 'declare':
        return this.declarations.set(edit[1], {
          ...(object ?? { id: edit[1], value: ++this.changes, policy: 'default', take: false }),
          tool: edit[2],
        });
      case 'change':
        return object && (object.value = ++this.changes);
      case 'drop':
        return this.declarations.delete(edit[1]);
      case 'object-policy':
        return object && (object.policy = edit[2]);
      case 'object-take':
        return object && (object.take = edit[2] === 'on');
      case 'drop-tool':
        return this.declarations.forEach((it) => it.tool === edit[1] && this.declarations.delete(it.id));
      case 'rename':
        return (tool.name = `${edit[1]}${edit[2]}`);
      case 'rename-release':
        return (tool.release = `${edit[1]}${edit[2]}`);
      case 'source':
        return (tool.source = edit[2]);
      case 'policy':
        return (tool.policy = edit[2]);
      case 'take':
      case 'optional':
        return (tool[edit[0]] = edit[2] === 'on');
      case 'depend':
        // A second time takes the dependency back.
        if (tool.after.includes(edit[2])) return (tool.after = tool.after.filter((key) => key !== edit[2]));
        return this.depend(edit[1], edit[2]);
      default:
        throw new Error(`no such edit: ${edit}`);
    }
  }
}

export function isDownloaded(tool: Tool): boolean {
  return tool.source === 'url' || tool.source === 'chart';
}
