/** Self-signed certificates for a test's own servers. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeSelfSigned } from '../sandbox/certificate';
import { tempFolder } from './cleanup';

export interface Certificate {
  readonly cert: string;
  readonly key: string;
  /** The path of `cert`. */
  readonly file: string;
}

export function selfSigned(names: string): Certificate {
  const folder = tempFolder('certificate');
  const [file, keyFile] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
  writeSelfSigned(names, file, keyFile);
  return { cert: readFileSync(file, 'utf8'), key: readFileSync(keyFile, 'utf8'), file };
}
