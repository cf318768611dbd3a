import { describe, expect, it } from '@ohos/hypium';
import { account, signInProblem } from '../main/ets/model/Account';

export default function accountTest() {
  describe('Account', () => {
    it('needs a phone number and a password', 0, () => {
      expect(signInProblem('123', 'long enough')).assertContain('phone number');
      expect(signInProblem('13800138000', 'short')).assertContain('password');
      expect(signInProblem('13800138000', 'long enough')).assertEqual('');
    });

    it('earns its best coupon with its dearest order', 0, () => {
      account.place(2400, 'Home');
      account.place(15800, 'Home');
      expect(account.bestCoupon()).assertEqual('THANKS1002');
    });
  });
}
