export * from './host-script';
export type { Upload } from './upload';
