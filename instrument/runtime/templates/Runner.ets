// Written by hapscope: starts the ability that runs a list of tests.

import { startAbility, useMocks } from '../_hapscope/tests';

export default class Runner {
  onPrepare(): void {
    if (%MOCKS%) {
      useMocks();
    }
  }

  onRun(): void {
    startAbility('%ABILITY%');
  }
}
