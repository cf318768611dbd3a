/** The `Navigation` of atomic services, without its side bar. */
import { composed, plain, slot } from '../advanced/composed';

export const AtomicServiceNavigation = composed(
  'navPathStack navigationContent title hideTitleBar mode menus navDestinationBuilder',
  (given) =>
    plain(
      'Navigation',
      () => {
        const { navPathStack, title, hideTitleBar, mode, menus, navDestinationBuilder: navDestination } = given;
        return [[navPathStack], { title, hideTitleBar, mode, menus, navDestination }];
      },
      () => slot(given.navigationContent, given),
    ),
);
