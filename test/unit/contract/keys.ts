/** The keys of lib/contract, read from its types. A key is the path of a leaf, with "*" for an index or a free name. */
import { join } from 'node:path';
import ts from 'typescript';
import { ROOT } from '../../sandbox/cache';

export interface Contract {
  /** The keys of the plan as a whole. */
  readonly plan: string[];
  /** The keys of each action, by its type. */
  readonly actions: Record<string, string[]>;
  /** The keys of each target that synth sends, by its rule. */
  readonly sent: Record<string, string[]>;
  /** The keys of each target that the runtime makes. */
  readonly made: Record<string, string[]>;
}

export function readContract(): Contract {
  const fileOf = (name: string): string => join(ROOT, 'lib', 'contract', `${name}.ts`);
  const program = ts.createProgram([fileOf('plan')], { strict: true, types: [], lib: ['lib.es5.d.ts'] });
  const checker = program.getTypeChecker();
  const typeNamed = (file: string, name: string): ts.Type => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(fileOf(file))!)!;
    return checker.getDeclaredTypeOfSymbol(checker.tryGetMemberInModuleExports(name, module)!);
  };
  const [action, target] = [typeNamed('actions', 'Action'), typeNamed('targets', 'Target')];
  const membersOf = (type: ts.Type): ts.Type[] => (type.isUnion() ? type.types : [type]);
  const typeOf = (property: ts.Symbol): ts.Type => checker.getNonNullableType(checker.getTypeOfSymbol(property));

  function keysOf(type: ts.Type, path: string[] = []): string[] {
    const leaf = [path.join('.')];
    if (type.isUnion()) return [...new Set(type.types.flatMap((it) => keysOf(it, path)))];
    if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return leaf;
    if (type.symbol?.name === 'Expression') return keysOf(checker.getTypeArguments(type as ts.TypeReference)[0], path);
    if (type.isClass()) return leaf;
    const item = checker.isArrayType(type) ? type.getNumberIndexType() : type.getStringIndexType();
    // A list of actions or targets is one key: its items have keys of their own.
    if (item) return item === action || item === target ? leaf : keysOf(item, [...path, '*']);
    return type.getProperties().flatMap((property) => keysOf(typeOf(property), [...path, property.name]));
  }

  function variantsOf(union: ts.Type, tag: string): Record<string, string[]> {
    const variants: Record<string, string[]> = {};
    for (const member of membersOf(union))
      for (const { value } of membersOf(typeOf(member.getProperty(tag)!)) as ts.StringLiteralType[])
        variants[value] = [...new Set([...(variants[value] ?? []), ...keysOf(member)])];
    return variants;
  }

  return {
    plan: keysOf(typeNamed('plan', 'RuntimePlan')),
    actions: variantsOf(action, 'type'),
    sent: variantsOf(target, 'rule'),
    made: variantsOf(typeNamed('targets', 'RuntimeTarget'), 'rule'),
  };
}
