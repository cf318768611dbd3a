import { abilityDelegatorRegistry, Driver, ON } from '@kit.TestKit';
import { beforeAll, describe, expect, it } from '@ohos/hypium';

export default function searchTest() {
  describe('Search', () => {
    const driver = Driver.create();

    beforeAll(async () => {
      const bundleName = abilityDelegatorRegistry.getArguments().bundleName;
      await abilityDelegatorRegistry.getAbilityDelegator().startAbility({ bundleName, abilityName: 'EntryAbility' });
    });

    it('lists only what matches', 0, async () => {
      const field = await driver.waitForComponent(ON.id('search'), 3000);
      await field.inputText('atlas');
      await driver.assertComponentExist(ON.text('Pocket atlas'));
      expect(await driver.findComponent(ON.text('Desk lamp'))).assertNull();
    });
  });
}
