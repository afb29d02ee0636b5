export * from './expose-options';
export * from './source';
export * from './source-options';
export * from './tool-deployment';
