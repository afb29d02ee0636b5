const { join } = require('node:path');

const common = {
  transform: { '\\.ts$': ['@swc/jest', { jsc: { parser: { syntax: 'typescript' }, target: 'es2022' } }] },
  moduleNameMapper: { '^cdktf-kube-install$': '<rootDir>/lib' },
  // Named one by one, so that jest does not crawl the tools in .cache.
  roots: ['<rootDir>/lib', '<rootDir>/test'],
  cacheDirectory: join(process.env.KUBE_INSTALL_CACHE || join(__dirname, '.cache'), 'jest'),
  setupFilesAfterEnv: ['<rootDir>/test/support/jest/setup.ts'],
};

const project = (name, settings) => ({
  ...common,
  displayName: name,
  testMatch: [`**/test/${name}/**/*.test.ts`],
  ...settings,
});

module.exports = {
  projects: [
    project('unit'),
    project('shell'),
    project('cluster', { testPathIgnorePatterns: ['\\.serial\\.test\\.ts$'] }),
    project('cluster', {
      id: 'serial',
      testMatch: ['**/test/cluster/**/*.serial.test.ts'],
      runner: '<rootDir>/test/support/jest/serial-runner.js',
    }),
  ],
  // Most tests wait more than they compute, so more run at once than there are cores.
  maxWorkers: 3,
  maxConcurrency: 4,
  testTimeout: 120_000,
  slowTestThreshold: 600,
  reporters: ['default', '<rootDir>/test/support/jest/count-reporter.js'],
};
