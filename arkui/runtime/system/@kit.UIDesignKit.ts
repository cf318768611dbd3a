/** The vendor's design kit. Its navigation components and tabs are the plain ones under another name. */
import { defineComponent } from '../core/element';
import { Options, recorder } from '../controls/controller';
import { CAPSULE, FLOATING, all, theme } from '../controls/theme';
import { Widget, call, icon } from '../controls/widget';
import type { Child, Part } from '../controls/widget';
import { TabsController } from '../navigation/tabs';
import { listOf } from '../overlay/alert';
import { commonProps } from '../visual/props';
import type { Props } from '../visual/props';
import type { Fields } from '../visual/units';

export { NavDestinationElement as HdsNavDestination } from '../navigation/destination';
export { NavigationElement as HdsNavigation } from '../navigation/navigation';
export { TabsElement as HdsTabs } from '../navigation/tabs';
export { cosmetic as hdsEffect } from '../host/gap';
export * from '../advanced/cards';
export * from '../advanced/side-bar';
export * from '../advanced/snack-bar';

/** The kit's declarations are not public. These enums only choose a look, so each member is its own name. */
const looks = new Proxy({}, { get: (_none, member): unknown => (typeof member === 'string' ? member : undefined) });
export const HdsNavigationTitleMode = looks;
export const HdsNavDestinationTitleMode = looks;
export const ScrollEffectType = looks;
export const BlurStrategy = looks;
export const DividerShowType = looks;
export const DividerMode = looks;
export const BottomBuilderShowType = looks;
export const IconStyleMode = looks;
export const TextStyleMode = looks;
export const HideMode = looks;
export const IconSize = looks;
export const TitleSize = looks;
export const HdsBarStyle = looks;
export const ExtendBarMode = looks;
export const HdsSceneType = looks;
export const HdsAnimationMode = looks;
export const SnackBarIconType = looks;
export const SwipeDeleteTriggerType = looks;
export const hdsMaterial = { MaterialType: looks, MaterialLevel: looks, getSystemMaterialTypes: (): string[] => [] };

export {
  Options as ActionBarButton,
  Options as ActionBarStyle,
  Options as HdsSideMenuMainItem,
  Options as HdsSideMenuSubItem,
};

export function bleedIconStyle(builder: unknown): unknown {
  return builder;
}

/** What it adds only ties the look of the bar to a scroller. */
export class HdsTabsController extends TabsController {
  bindScroller(): void {}

  unbindScroller(): void {}

  applyMiniBarStyle(): void {}

  applyHideAnimation(): void {}

  applyShowAnimation(): void {}
}

/** A light effect, which is not drawn. */
export class HdsVisualComponent extends Widget {
  override takesAnyAttribute(): boolean {
    return true;
  }
}
defineComponent('HdsVisualComponent', HdsVisualComponent);

export const HdsSceneController = recorder('setSceneParams start pause resume stop');

export class HdsActionBar extends Widget {
  protected override sceneType(): string {
    return 'Row';
  }

  override props(): Props {
    const look: Props = { background: theme().surface, radius: CAPSULE, shadow: FLOATING };
    return commonProps(this, { ...look, layout: 'row', space: 8, padding: all(8) });
  }

  protected override view(): Child[] {
    const { startButtons, primaryButton, endButtons, isExpand } = this.options<Fields>();
    const side = (buttons: unknown): Fields[] => (isExpand === false ? [] : listOf(buttons));
    return [...side(startButtons), ...listOf([primaryButton]), ...side(endButtons)].map((button): Part => ({
      type: 'Button',
      props: { width: 40, height: 40, radius: CAPSULE, background: theme().control, enabled: button.enabled !== false },
      children: [icon(button.baseIcon ?? button.baseIconSymbolGlyphModifier)],
      tap: () => void call(button.onClick),
    }));
  }
}
defineComponent('HdsActionBar', HdsActionBar);
