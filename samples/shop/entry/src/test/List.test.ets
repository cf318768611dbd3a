import accountTest from './Account.test';
import cartTest from './Cart.test';

export default function testsuite() {
  accountTest();
  cartTest();
}
