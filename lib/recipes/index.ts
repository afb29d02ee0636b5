export * from './gate-presets';
