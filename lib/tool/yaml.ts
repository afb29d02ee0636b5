import { LineCounter, parseAllDocuments } from 'yaml';
import { SourceFiles } from './files';
import { RawObject } from '../kubernetes/prepare';

/** Parses YAML or JSON documents. `refuse` gets the place and the problem of the first error. */
export function parseDocuments(text: string, origin: string, files: SourceFiles): RawObject[] {
  const lineCounter = new LineCounter();
  return parseAllDocuments(text, { lineCounter, prettyErrors: false, merge: true }).flatMap((document) => {
    const place = (offset: number): string => `${origin}:${lineCounter.linePos(offset).line}`;
    const [error] = document.errors;
    if (error) files.refuse(`(${place(error.pos[0])}) is not valid YAML: ${error.message}`, 'correct that line');
    const value: unknown = document.toJS();
    return value === null ? [] : [{ value, origin: place(document.contents?.range[0] ?? 0) }];
  });
}
