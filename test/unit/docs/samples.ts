/** Type-checks the TypeScript samples of Markdown pages against the library's source. */
import { join } from 'node:path';
import ts from 'typescript';
import { ROOT } from '../../sandbox/cache';

const PREAMBLE = join(__dirname, 'preamble.d.ts');
/** Where two of them export a name, the earlier wins. */
const IMPLIED_PACKAGES = ['cdktf-kube-install', 'cdktf', 'constructs'];
const FENCE = /^([ \t]*)```(?:ts|typescript)\b.*\n([^]*?)^\1```/gm;

export interface Sample {
  readonly page: string;
  /** The line of the page that the code starts on. */
  readonly line: number;
  readonly code: string;
}

export function samplesOf(page: string, markdown: string): Sample[] {
  return [...markdown.matchAll(FENCE)].map((match) => ({
    page,
    line: markdown.slice(0, match.index).split('\n').length + 1,
    code: match[2],
  }));
}

/** The errors of all the samples, each as "page:line: message". Every sample is a module of its own. */
export function typeErrors(samples: Sample[]): string[] {
  const config = ts.readConfigFile(join(ROOT, 'tsconfig.dev.json'), ts.sys.readFile).config;
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT, {
    noUnusedLocals: false,
    noUnusedParameters: false,
  });
  const texts = new Map<string, string>();
  const host = ts.createCompilerHost(options);
  const parsed = new Map<string, ts.SourceFile | undefined>();
  const { getSourceFile } = host;
  host.readFile = (name) => texts.get(name) ?? ts.sys.readFile(name);
  host.getSourceFile = (name, ...rest) => parsed.get(name) ?? parsed.set(name, getSourceFile(name, ...rest)).get(name);

  const exported = exportsOfImpliedPackages(ts.createProgram([PREAMBLE], options, host));
  const names = samples.map((_, index) => join(__dirname, `sample-${index}.ts`));
  samples.forEach(({ code }, index) =>
    texts.set(names[index], `${code}\n${impliedImports(code, exported)}\nexport {};`),
  );
  const program = ts.createProgram([PREAMBLE, ...names], options, host);
  return samples.flatMap(({ page, line }, index) => {
    const file = program.getSourceFile(names[index])!;
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
      ({ start, messageText }) =>
        `${page}:${line + file.getLineAndCharacterOfPosition(start ?? 0).line}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`,
    );
  });
}

function exportsOfImpliedPackages(program: ts.Program): Map<string, string[]> {
  const checker = program.getTypeChecker();
  const specifiers = program
    .getSourceFile(PREAMBLE)!
    .statements.filter(ts.isImportDeclaration)
    .map((it) => it.moduleSpecifier as ts.StringLiteral);
  return new Map(
    specifiers.map((it) => [
      it.text,
      checker.getExportsOfModule(checker.getSymbolAtLocation(it)!).map(({ name }) => name),
    ]),
  );
}

function impliedImports(code: string, exported: Map<string, string[]>): string {
  const taken = new Set<string>();
  const visit = (node: ts.Node): void => {
    const declares =
      ts.isVariableDeclaration(node) ||
      ts.isImportSpecifier(node) ||
      ts.isClassDeclaration(node) ||
      ts.isFunctionDeclaration(node) ||
      ts.isInterfaceDeclaration(node);
    if (declares && node.name && ts.isIdentifier(node.name)) taken.add(node.name.text);
    else ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile('sample.ts', code, ts.ScriptTarget.Latest));
  const imported = ts.preProcessFile(code).importedFiles.map(({ fileName }) => fileName.replace(/^cdktn$/, 'cdktf'));
  return IMPLIED_PACKAGES.filter((name) => !imported.includes(name))
    .map((name) => {
      const free = exported.get(name)!.filter((it) => !taken.has(it));
      free.forEach((it) => taken.add(it));
      return `import { ${free.join(', ')} } from '${name}';`;
    })
    .join('\n');
}
