/** UI that the app's code puts together by hand: `BuilderNode`, `FrameNode` and typed nodes. */
import { Cell } from '../core/cell';
import { build, elementOf } from '../core/element';
import type { Element, UiCode } from '../core/element';
import { branch } from '../core/branch';
import { handle } from './controller';
import type { Handle } from './controller';
import { Modifier } from './modifier';
import { rectOf } from './widget';
import { businessError } from '../host/errors';
import { openEnded } from '../host/gap';
import { profile } from '../host/profile';
import { ComponentContent, contentCode } from './content';

interface Node {
  /** What a `BuilderNode` gave the node to show. */
  code?: UiCode;
  /** The component that the node stands for, if it was looked up and not made. */
  element?: Element;
  readonly children: Cell<FrameNode[]>;
  parent?: FrameNode;
  /** Set once the node is a component of its own, and no longer only holds its children. */
  own?: { readonly type: string; readonly args: Cell<unknown[]>; readonly attributes: Modifier };
}

const numbers = new WeakMap<UiCode, string>();
let numbered = 0;

/** Tells one piece of UI code from another. */
export function nameOf(code: UiCode): string {
  if (!numbers.has(code)) numbers.set(code, String(++numbered));
  return numbers.get(code) ?? '';
}

/** The UI code of a node and all below it. It reads their children, so its caller updates when they change. */
export function codeOf(node: unknown): UiCode[] {
  const state = node instanceof FrameNode ? node.link.target : undefined;
  if (!state) return [];
  return [...(state.code ? [state.code] : []), ...(state.own ? [] : state.children.get().flatMap(codeOf))];
}

/** Makes a node show a built-in component, with the node's children inside. */
function ownComponent(state: Node, type: string): NonNullable<Node['own']> {
  if (state.own) return state.own;
  const own = (state.own = { type, args: new Cell<unknown[]>([]), attributes: new Modifier() });
  const inside = (): void =>
    branch((show) => {
      const codes = state.children.get().flatMap(codeOf);
      show(codes.map(nameOf).join(), () => codes.forEach((code) => code()));
    });
  state.code = (): void =>
    void build(type, (made) => made.create(...own.args.get()).set('attributeModifier', own.attributes), inside);
  state.children.trigger();
  return own;
}

/** A node is built where it is shown, and built anew if it is shown somewhere else. */
export class FrameNode {
  readonly link: Handle<Node> = handle<Node>({ children: new Cell<FrameNode[]>([]) });

  private get children(): FrameNode[] {
    const { element, children } = this.link.target as Node;
    return element ? element.elements().flatMap((child) => frameNodeOf(child) ?? []) : children.peek();
  }

  private set children(children: FrameNode[]) {
    for (const child of this.children) (child.link.target as Node).parent = undefined;
    for (const child of children) (child.link.target as Node).parent = this;
    this.link.target?.children.set(children);
  }

  private get sceneId(): number {
    return this.link.target?.element?.id ?? 0;
  }

  /** What is set on a node that was looked up has no effect, as on a phone. */
  get commonAttribute(): Modifier {
    const state = this.link.target as Node;
    return this.isModifiable() ? ownComponent(state, 'Stack').attributes : new Modifier();
  }

  /** `setOnClick(handler)` is the attribute `onClick`, and so on. */
  get commonEvent(): object {
    const attributes = this.commonAttribute as unknown as Record<string, unknown>;
    return new Proxy(
      {},
      {
        get: (_none, name): unknown =>
          (attributes[String(name).replace(/^setO/, 'o')] as UiCode | undefined)?.bind(attributes),
      },
    );
  }

  /** A node that stands for a declared component cannot be changed. */
  isModifiable(): boolean {
    const { element, code, own } = this.link.target as Node;
    return !element && (!code || own !== undefined);
  }

  private requireModifiable(): void {
    if (!this.isModifiable()) throw businessError(100021, 'The FrameNode is not modifiable.');
  }

  appendChild(child: FrameNode | null): void {
    this.requireModifiable();
    if (child) this.children = [...this.children, child];
  }

  moveTo(target: FrameNode, index = -1): void {
    for (const node of [this, target]) node.requireModifiable();
    this.link.target?.parent?.removeChild(this);
    target.children = target.children.toSpliced(index < 0 ? Infinity : index, 0, this);
  }

  insertChildAfter(child: FrameNode, sibling: FrameNode | null): void {
    this.requireModifiable();
    this.children = this.children.toSpliced(
      this.children.findIndex((each) => each.link === sibling?.link) + 1,
      0,
      child,
    );
  }

  removeChild(child: FrameNode | null): void {
    this.requireModifiable();
    this.children = this.children.filter((each) => each.link !== child?.link);
  }

  clearChildren(): void {
    this.requireModifiable();
    this.children = [];
  }

  addComponentContent(content: unknown): void {
    this.appendChild(nodeShowing(contentCode(content)));
  }

  getChild(index: number): FrameNode | null {
    return this.children[index] ?? null;
  }

  getFirstChild(): FrameNode | null {
    return this.getChild(0);
  }

  getChildrenCount(): number {
    return this.children.length;
  }

  getParent(): FrameNode | null {
    return this.link.target?.parent ?? frameNodeOf(elementOf(this.sceneId)?.parentElement());
  }

  private sibling(step: number): FrameNode | null {
    const siblings = this.getParent()?.children ?? [];
    const isSelf = (node: FrameNode): boolean =>
      this.sceneId ? node.sceneId === this.sceneId : node.link === this.link;
    return siblings[siblings.findIndex(isSelf) + step] ?? null;
  }

  getNextSibling(): FrameNode | null {
    return this.sibling(1);
  }

  getPreviousSibling(): FrameNode | null {
    return this.sibling(-1);
  }

  getId(): unknown {
    return elementOf(this.sceneId)?.attr('id') ?? '';
  }

  getUniqueId(): number {
    return this.sceneId;
  }

  getNodeType(): string {
    return elementOf(this.sceneId)?.type ?? this.link.target?.own?.type ?? 'CustomFrameNode';
  }

  getMeasuredSize(): object {
    const [, , width, height] = rectOf(this.sceneId);
    return { width: width * profile.density, height: height * profile.density };
  }

  getPositionToWindow(): object {
    const [x, y] = rectOf(this.sceneId);
    return { x, y };
  }

  getPositionToScreen(): object {
    return this.getPositionToWindow();
  }

  getPositionToParent(): object {
    const [x, y] = __scene.frame(this.sceneId) ?? [0, 0];
    return { x, y };
  }

  dispose(): void {
    if (this.isModifiable()) this.clearChildren();
  }

  disposeTree(): void {
    this.dispose();
  }
}
openEnded(FrameNode, 'FrameNode');

class TypedFrameNode extends FrameNode {
  constructor(type: string) {
    super();
    ownComponent(this.link.target as Node, type);
  }

  get attribute(): Modifier {
    return this.commonAttribute;
  }

  initialize(...args: unknown[]): Modifier {
    this.link.target?.own?.args.set(args);
    return this.attribute;
  }
}

export const typeNode = openEnded(
  {
    createNode(_context: unknown, type: string, options?: unknown): FrameNode {
      const node = new TypedFrameNode(type);
      if (options !== undefined) node.initialize(options);
      return node;
    },
    getAttribute: (node: FrameNode, type: string): unknown =>
      node.getNodeType() === type ? node.commonAttribute : undefined,
  },
  'typeNode',
);

function nodeShowing(code: UiCode | undefined, element?: Element): FrameNode {
  const node = new FrameNode();
  Object.assign(node.link.target as Node, { code, element });
  return node;
}

export function frameNodeOf(element: Element | undefined): FrameNode | null {
  return element ? nodeShowing(undefined, element) : null;
}

export class BuilderNode {
  private content: ComponentContent | undefined;
  private node: FrameNode | null = null;

  build(builder: unknown, argument?: unknown): void {
    this.content = new ComponentContent(undefined, builder, argument);
    this.node = nodeShowing(contentCode(this.content));
  }

  update(argument: unknown): void {
    this.content?.update(argument);
  }

  getFrameNode(): FrameNode | null {
    return this.node;
  }

  dispose(): void {
    this.node = null;
  }

  isDisposed(): boolean {
    return this.content !== undefined && this.node === null;
  }

  /** These only tune reuse and refreshing. */
  reuse(): void {}

  recycle(): void {}

  updateConfiguration(): void {}

  inheritFreezeOptions(): void {}
}
openEnded(BuilderNode, 'BuilderNode');

export class NodeContent extends FrameNode {
  addFrameNode(node: FrameNode): void {
    this.appendChild(node);
  }

  removeFrameNode(node: FrameNode): void {
    this.removeChild(node);
  }
}
