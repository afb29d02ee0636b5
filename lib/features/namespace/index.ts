export * from './namespace-setup';
export * from './props';
