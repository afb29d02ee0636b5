// Jest finishes one runner's files before it starts the next runner's, so these run alone, one at a time.
const TestRunner = require('jest-runner').default;

module.exports = class SerialRunner extends TestRunner {
  isSerial = true;
};
