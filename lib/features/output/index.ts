export * from './cluster-value';
export * from './secret-value';
