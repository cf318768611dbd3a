/** `OverlayManager`: the app's own content above its pages. */
import type { Element } from '../core/element';
import { handle } from '../controls/controller';
import type { Handle } from '../controls/controller';
import { FILL } from '../controls/theme';
import type { Child } from '../controls/widget';
import { contentCode } from '../controls/content';
import type { ComponentContent } from '../controls/content';
import type { UiWindow } from '../navigation/window';
import type { Props } from '../visual/props';
import { Overlay, openOverlay } from './overlay';

class Layer extends Overlay {
  hidden = false;

  protected override isModal(): boolean {
    return false;
  }

  override props(): Props {
    return { ...FILL, internal: true, safeArea: true, hitTest: 'none', visibility: this.hidden ? 'none' : undefined };
  }

  protected override view(children: Element[]): Child[] {
    return children;
  }

  override back(): boolean {
    return false;
  }

  setHidden(hidden: boolean): void {
    this.hidden = hidden;
    this.propsChanged();
  }

  protected override obscuresAs(): 'OVERLAY' {
    return 'OVERLAY';
  }
}

export class OverlayManager {
  private readonly link: Handle<{ window: UiWindow; layers: Map<object, Layer> }>;

  constructor(window: UiWindow) {
    this.link = handle({ window, layers: new Map<object, Layer>() });
  }

  addComponentContent(content: ComponentContent): void {
    const state = this.link.target;
    const code = contentCode(content);
    if (!state || !code || state.layers.has(content.link)) return;
    state.layers.set(content.link, openOverlay(state.window, 'Overlay', Layer, { options: {}, content: code }));
  }

  addComponentContentWithOrder(content: ComponentContent): void {
    this.addComponentContent(content);
  }

  removeComponentContent(content: ComponentContent | undefined): void {
    if (!content) return;
    this.link.target?.layers.get(content.link)?.close();
    this.link.target?.layers.delete(content.link);
  }

  showComponentContent(content: ComponentContent | undefined): void {
    if (content) this.link.target?.layers.get(content.link)?.setHidden(false);
  }

  hideComponentContent(content: ComponentContent | undefined): void {
    if (content) this.link.target?.layers.get(content.link)?.setHidden(true);
  }

  showAllComponentContents(): void {
    this.link.target?.layers.forEach((layer) => layer.setHidden(false));
  }

  hideAllComponentContents(): void {
    this.link.target?.layers.forEach((layer) => layer.setHidden(true));
  }
}
