import * as fs from 'node:fs';
import * as path from 'node:path';
import { Checks } from '../checks';
import { textOf } from '../text';
import { hasToken } from '../tokens';

/** The most that one source may hold. */
export const MOST_BYTES = 32 * 1024 * 1024;
const MOST_VALUES = 2_500_000;
const MOST_FILES = 10_000;
/** What tools leave in a folder, and which differs from one checkout to the next. */
const LITTER = ['.git', '.DS_Store', '.terraform', 'cdktf.out', 'node_modules'];

/** Reads the files of one prop at synth, within the limits of a source. */
export class SourceFiles {
  private bytes = 0;
  private values = 0;
  private entries = 0;

  public constructor(
    private readonly checks: Checks,
    private readonly prop: string,
  ) {}

  public refuse(problem: string, remedy: string): never {
    return this.checks.refuse(this.prop, problem, remedy);
  }

  /** What is at a path, which must exist. */
  public stat(file: string): fs.Stats {
    if (hasToken(this.checks.text(this.prop, file)))
      this.refuse('has a token in its path', 'give a path that is known at synth');
    return this.attempt(file, () => fs.statSync(file));
  }

  public read(file: string): Buffer {
    const stats = this.stat(file);
    if (!stats.isFile()) this.refuse(`names ${file}, which is not a file`, 'name a file; Source.folder reads a folder');
    this.count(stats.size, file);
    return this.attempt(file, () => fs.readFileSync(file));
  }

  /** The text of a file: UTF-8, or UTF-16 if it starts with that byte order mark. */
  public text(file: string): string {
    return textOf(this.read(file), file, (problem, remedy) => this.refuse(problem, remedy));
  }

  /** Counts content towards the limit. */
  public count(bytes: number, origin: string): void {
    this.bytes += bytes;
    if (this.bytes > MOST_BYTES)
      this.refuse(`(${origin}) takes the source over ${MOST_BYTES >> 20} MiB`, 'spread it over several constructs');
  }

  /** Counts scalars, lists and maps towards the limit. */
  public countValues(values: number, origin: string): void {
    this.checkValues(values, origin);
    this.values += values;
  }

  /** Refuses if that many more values would pass the limit. */
  public checkValues(values: number, origin: string): void {
    if (this.values + values <= MOST_VALUES) return;
    this.refuse(
      `(${origin}) takes the source over ${MOST_VALUES} values, with its aliases written out`,
      'use fewer aliases, or spread it over several constructs',
    );
  }

  /** The files in a folder, as paths from it with "/" between the parts, in the same order on every machine. */
  public list(folder: string, recursive: boolean): string[] {
    if (!this.stat(folder).isDirectory()) this.refuse(`names ${folder}, which is not a folder`, 'name a folder');
    const names = this.attempt(folder, () => fs.readdirSync(folder)).filter(
      (name) => !LITTER.includes(name) && !name.startsWith('.#'),
    );
    return names.sort().flatMap((name) => {
      if (++this.entries > MOST_FILES)
        this.refuse(`has more than ${MOST_FILES} files`, 'name a folder that holds only this source');
      const child = path.join(folder, name);
      if (!this.stat(child).isDirectory()) return [name];
      return recursive ? this.list(child, true).map((inner) => `${name}/${inner}`) : [];
    });
  }

  private attempt<T>(file: string, access: () => T): T {
    try {
      return access();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'ENOENT')
        this.refuse(
          `names ${file}, which does not exist`,
          'correct the path; a relative one starts where the app runs',
        );
      return this.refuse(
        `names ${file}, which cannot be read (${code})`,
        'check its permissions, and any link on the way',
      );
    }
  }
}
