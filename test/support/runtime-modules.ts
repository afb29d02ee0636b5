/** The rules that hold between the runtime's modules, as docs/architecture.md gives them. */
import { Name, RuntimeFile } from './runtime-index';

const LAYERS = ['base', 'kube', 'judge', 'inventory', 'features', 'worker'];

/** One module's use of what is another's. */
export interface Use {
  readonly file: RuntimeFile;
  readonly name: Name;
  /** As an "# Offers:" line writes it. */
  readonly word: string;
  /** The file that defines or offers it; undefined for a variable or a work file that none offers. */
  readonly owner?: RuntimeFile;
}

/** These run by themselves on another machine. */
export const isRemote = ({ path }: RuntimeFile): boolean => /\/(remote|startup)\//.test(path);

/** Whether other modules' awk is loaded with it. */
const isLoadedWithOthers = ({ path }: RuntimeFile): boolean => /\/(lib|core|rules)\/|^judge\/arbiter/.test(path);

const keyOf = ({ kind, language, text }: Name): string => `${kind} ${language} ${text}`;

const wordOf = ({ kind, language, text }: Name): string =>
  kind === 'file' ? `./${text}` : kind === 'variable' && language === 'sh' ? `$${text}` : text;

const layerOf = (module: string): number => LAYERS.indexOf(module.split('/')[0]);

/** Whether the globals of two awk files meet in one process. */
function meet(one: RuntimeFile, other: RuntimeFile): boolean {
  const inJudge = ({ path }: RuntimeFile): boolean => /\/(core|rules)\/|^judge\/arbiter/.test(path);
  const serves = (library: RuntimeFile, user: RuntimeFile): boolean =>
    library.path.includes('/lib/') &&
    layerOf(library.module) <= (inJudge(user) ? layerOf('kube') : layerOf(user.module));
  return (inJudge(one) && inJudge(other)) || serves(one, other) || serves(other, one);
}

export function usesBetweenModules(all: RuntimeFile[]): Use[] {
  const files = all.filter((file) => !isRemote(file));
  const users = new Map<string, RuntimeFile[]>();
  const definers = new Map<string, RuntimeFile>();
  for (const file of files) {
    for (const name of file.uses) users.set(keyOf(name), [...(users.get(keyOf(name)) ?? []), file]);
    for (const name of file.defines)
      if (name.language === 'sh' || isLoadedWithOthers(file)) definers.set(keyOf(name), file);
  }
  return files.flatMap((file) =>
    file.uses.flatMap((name): Use[] => {
      const word = wordOf(name);
      if (name.kind === 'program') {
        const [folder] = /^.*(?=\/)/.exec(name.text)!;
        return [folder, `features/${folder}`].includes(file.module) ? [] : [{ file, name, word }];
      }
      if (name.kind === 'function') {
        const owner = file.defines.some((it) => it.text === name.text) ? file : definers.get(keyOf(name));
        return owner && owner.module !== file.module ? [{ file, name, word, owner }] : [];
      }
      const sharers = users.get(keyOf(name))!.filter((it) => name.language !== 'awk' || meet(it, file) || it === file);
      if (sharers.every(({ module }) => module === file.module)) return [];
      const owner = users.get(keyOf(name))!.find(({ offers }) => offers.includes(word));
      return owner?.module === file.module ? [] : [{ file, name, word, owner }];
    }),
  );
}

/** A feature may use the layers below it. The modules of one feature may also use each other, in one direction. */
export function breaches(files: RuntimeFile[]): string[] {
  const uses = usesBetweenModules(files);
  const featureOf = (module: string): string => module.split('/').slice(0, 2).join('/');
  const found = uses.flatMap(({ file, word, owner }) => {
    if (!owner?.offers.includes(word)) return [`${file.path} uses ${word}, which its module does not offer`];
    const isBelow = layerOf(owner.module) < layerOf(file.module);
    const isSibling =
      featureOf(owner.module) === featureOf(file.module) &&
      !uses.some((back) => back.file.module === owner.module && back.owner?.module === file.module);
    return isBelow || isSibling ? [] : [`${file.path} uses ${word} of ${owner.module}, which is not below it`];
  });
  const idle = files.flatMap((file) =>
    file.offers
      .filter((word) => !uses.some((use) => use.owner === file && use.word === word))
      .map((word) => `${file.path} offers ${word}, which no other module uses`),
  );
  return [...found, ...idle];
}
