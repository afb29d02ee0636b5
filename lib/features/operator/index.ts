export * from './catalog';
export * from './catalog-source';
export * from './cluster-catalog';
export * from './cluster-extension';
export * from './config';
export { InstallMode } from './install-mode';
export * from './olm';
export * from './operator-subscription';
