import { describe, expect, it } from '@ohos/hypium';
import { changed, delivery, subtotal } from '../main/ets/model/Cart';
import { PRODUCTS } from '../main/ets/model/Catalog';

export default function cartTest() {
  describe('Cart', () => {
    const tea = PRODUCTS[0];

    it('holds no more than is in stock', 0, () => {
      expect(changed([], tea, 100)[0].quantity).assertEqual(tea.stock);
    });

    it('drops a line that reaches zero', 0, () => {
      expect(changed(changed([], tea, 2), tea, -2)).assertDeepEquals([]);
    });

    it('is delivered free from 200 yuan', 0, () => {
      const cart = changed([], tea, 3);
      expect(subtotal(cart)).assertEqual(20400);
      expect(delivery(cart, false)).assertEqual(0);
      expect(delivery(cart, true)).assertEqual(1600);
    });
  });
}
