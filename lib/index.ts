export * from './api';
export * from './recipes';
export * from './testing/health';
export * from './testing/stack-preview';
