/** `NodeContainer` and `ContentSlot`, which show the nodes that an app has made by hand. */
import type { Element } from '../core/element';
import { untracked } from '../core/reactive';
import { handle } from '../controls/controller';
import type { Handle } from '../controls/controller';
import { Widget } from '../controls/widget';
import type { Child } from '../controls/widget';
import { commonProps } from '../visual/props';
import type { Props } from '../visual/props';
import { codeOf, nameOf } from '../controls/frame-node';

export class NodeController {
  readonly link: Handle<NodeContainerElement> = handle();

  makeNode?(uiContext: unknown): unknown;
  aboutToAppear?(): void;
  aboutToDisappear?(): void;

  rebuild(): void {
    this.link.target?.remake();
  }
}

export class ContentSlotElement extends Widget {
  private showing: string[] = [];

  protected root(): unknown {
    return this.args[0];
  }

  /** Reading the nodes' children here makes the element update whenever they change. */
  protected override updated(): void {
    const codes = codeOf(this.root());
    const names = codes.map(nameOf);
    for (const name of this.showing) if (!names.includes(name)) this.fill(name, undefined);
    names.forEach((name, index) => this.fillOnce(name, codes[index]));
    this.showing = names;
  }

  override props(): Props {
    return commonProps(this, { align: [0, 0], internal: this.type === 'ContentSlot' });
  }

  protected override view(_children: Element[]): Child[] {
    return this.showing.flatMap((name) => this.filled(name));
  }
}

export class NodeContainerElement extends ContentSlotElement {
  private controller: NodeController | undefined;
  private made: { node: unknown } | undefined;

  remake(): void {
    this.made = undefined;
    this.invalidate();
  }

  protected override root(): unknown {
    const controller = this.args[0] instanceof NodeController ? this.args[0] : undefined;
    if (controller?.link !== this.controller?.link) {
      [this.controller, this.made] = [controller, undefined];
      if (controller) controller.link.target = this;
      this.later(() => controller?.aboutToAppear?.());
      this.onDispose(() => controller?.aboutToDisappear?.());
    }
    this.made ??= { node: untracked(() => controller?.makeNode?.(this.host?.uiContext)) };
    return this.made.node;
  }
}
