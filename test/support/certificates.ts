/** Self-signed certificates for a test's own servers. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runQuietly } from '../sandbox/programs';
import { tempFolder } from './cleanup';

export interface Certificate {
  readonly cert: string;
  readonly key: string;
  /** The path of `cert`. */
  readonly file: string;
}

/** `names` is as for openssl: "DNS:*.apps.example.test" or "IP:127.0.0.1". */
export function selfSigned(names: string): Certificate {
  const folder = tempFolder('certificate');
  const [file, keyFile] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
  runQuietly([
    'openssl',
    'req',
    '-x509',
    '-nodes',
    '-newkey',
    'ec',
    '-pkeyopt',
    'ec_paramgen_curve:P-256',
    '-days',
    '2',
    '-subj',
    '/CN=test',
    '-addext',
    `subjectAltName=${names}`,
    '-keyout',
    keyFile,
    '-out',
    file,
  ]);
  return { cert: readFileSync(file, 'utf8'), key: readFileSync(keyFile, 'utf8'), file };
}
