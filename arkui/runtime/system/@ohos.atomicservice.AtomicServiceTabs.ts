/** The `Tabs` of atomic services. */
import { composed, plain, slot } from '../advanced/composed';
import { enumValue } from '../host/enums';
import { BottomTabBarStyle } from '../navigation/tabs';
import { listOf } from '../overlay/alert';

const BOTTOM = 1;

export class TabBarOptions {
  constructor(
    public icon: unknown,
    public text: unknown,
  ) {}
}

export const AtomicServiceTabs = composed(
  'tabContents tabBarOptionsArray tabBarPosition index controller onChange onTabBarClick onContentWillChange',
  (given) =>
    plain(
      'Tabs',
      () => {
        const { tabBarPosition = BOTTOM, index, controller, onChange, onTabBarClick, onContentWillChange } = given;
        const barPosition = enumValue('BarPosition', tabBarPosition === BOTTOM ? 'End' : 'Start');
        const vertical = tabBarPosition !== BOTTOM;
        return [[{ barPosition, index, controller }], { vertical, onChange, onTabBarClick, onContentWillChange }];
      },
      () =>
        listOf(given.tabBarOptionsArray).forEach(({ icon, text }, index) =>
          plain(
            'TabContent',
            () => [[], { tabBar: new BottomTabBarStyle(icon, text) }],
            () => slot((given.tabContents as unknown[] | undefined)?.[index], given),
          ),
        ),
    ),
);
