export * from './health-gate';
