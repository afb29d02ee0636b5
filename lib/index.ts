export * from './api';
export * from './recipes';
export * from './testing/stack-preview';
