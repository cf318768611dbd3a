// Written by hapscope: runs a list of tests.

import UIAbility from '@ohos.app.ability.UIAbility';
import registry from '@ohos.app.ability.abilityDelegatorRegistry';
import window from '@ohos.window';
import { Hypium } from '@ohos/hypium';
import testsuite from '../%LIST%';

export default class TestAbility extends UIAbility {
  onWindowStageCreate(stage: window.WindowStage): void {
    stage.loadContent('_hapscope/Page', () => {
      Hypium.hypiumTest(registry.getAbilityDelegator(), registry.getArguments(), testsuite);
    });
  }
}
