/** Registers the components that lead from one screen to another. */
import { modelAttributes } from '../core/attributes';
import { defineLazily, exposeLazily } from '../controls/widget';
import './queries';
import './window';

defineLazily('navigation/tabs.ts', 'Tabs TabContent HdsTabs');
exposeLazily('navigation/tabs.ts', 'TabsController SubTabBarStyle BottomTabBarStyle TabBarSymbol');
defineLazily('navigation/swiper.ts', 'Swiper');
exposeLazily('navigation/swiper.ts', 'SwiperController Indicator DotIndicator DigitIndicator');
modelAttributes(`
  tabBar vertical barPosition scrollable barMode barWidth barHeight barOverlap barBackgroundColor divider nestedScroll
  animationDuration onChange onSelected onUnselected onTabBarClick onAnimationStart onAnimationEnd onGestureSwipe
  onContentWillChange onContentDidScroll onWillShow onWillHide index autoPlay interval duration indicator loop
  indicatorStyle indicatorInteractive displayArrow displayCount itemSpace disableSwipe prevMargin nextMargin
  onScrollStateChanged onContentWillScroll customContentTransition barFloatingStyle barBackgroundStyle
`);

defineLazily('navigation/navigator.ts', 'Navigator');
defineLazily('navigation/page-transition.ts', 'PageTransitionEnter PageTransitionExit');
modelAttributes('active target type params onEnter onExit');

defineLazily('navigation/navigation.ts', 'Navigation NavRouter HdsNavigation');
defineLazily('navigation/destination.ts', 'NavDestination HdsNavDestination');
exposeLazily('navigation/path-stack.ts', 'NavPathStack NavPathInfo');
modelAttributes(`
  title subTitle titleBar titleMode menus toolBar toolbarConfiguration hideTitleBar hideToolBar hideBackButton
  hideNavBar mode navBarWidth navBarPosition navDestination onNavBarStateChange onNavigationModeChange
  customNavContentTransition onReady onWillAppear onWillDisappear onShown onHidden onActive onInactive onBackPressed
  onResult onNewParam onStateChange bindToScrollable bindToNestedScrollable dynamicHideTitleBar customTransition
  onTitleModeChange recoverable enableVisibilityLifecycleWithContentCover
`);

defineLazily('navigation/side-bar.ts', 'SideBarContainer');
defineLazily('navigation/stepper.ts', 'Stepper StepperItem');
defineLazily('navigation/node-container.ts', 'NodeContainer ContentSlot');
modelAttributes(`
  showSideBar showControlButton controlButton sideBarWidth minSideBarWidth maxSideBarWidth sideBarPosition
  prevLabel nextLabel status onFinish onSkip onNext onPrevious
`);
