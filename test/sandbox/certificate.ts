import { runQuietly } from './programs';

/** Writes a self-signed certificate and its key. `names` is as for openssl: "DNS:*.apps.example.test" or "IP:127.0.0.1". */
export function writeSelfSigned(names: string, certificateFile: string, keyFile: string): void {
  const key = ['-nodes', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-keyout', keyFile];
  const content = ['-days', '365', '-subj', '/CN=test', '-addext', `subjectAltName=${names}`];
  runQuietly(['openssl', 'req', '-x509', ...key, ...content, '-out', certificateFile]);
}
