// Written by hapscope: watches the tests that the project's own runner starts.

import { useMocks } from '../_hapscope/tests';
import OwnRunner from '../%RUNNER%';

export default class Runner {
  private own: OwnRunner = new OwnRunner();

  onPrepare(): void {
    if (%MOCKS%) {
      useMocks();
    }
    this.own.onPrepare();
  }

  onRun(): void {
    this.own.onRun();
  }
}
