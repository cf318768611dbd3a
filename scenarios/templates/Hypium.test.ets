// Exported by hapscope. Put it in the module's src/ohosTest/ets/test folder, and call it from List.test.ets.
// The test runs in the app's own process, so it cannot clear the app's data: install the app anew for a clean start.
// Hypium ends a test after 5 seconds unless it is told otherwise, so run it with one of these:
//   hapscope test PROJECT --filter __NAME__ --timeout 10m
//   hdc shell aa test -b BUNDLE -m entry_test -s unittest OpenHarmonyTestRunner -s class __NAME__ -s timeout 600000
import { describe, expect, it } from '@ohos/hypium';
import { bundleManager } from '@kit.AbilityKit';
import { abilityDelegatorRegistry, Component, Driver, MatchPattern, On, ON, Point, Rect } from '@kit.TestKit';

const BUNDLE: string = "__BUNDLE__";
// Give each with `-s NAME VALUE` to `aa test`.
const SECRETS: string[] = ["__SECRETS__"];
const OVERLAYS: string = 'Dialog|AlertDialog|ActionSheet|SheetWrapper|MenuWrapper|ModalPage';
const TIMEOUT_MS: number = 11000;

interface Target {
  text?: string;
  contains?: string;
  matches?: string;
  id?: string;
  type?: string;
  below?: Target;
  above?: Target;
  leftOf?: Target;
  rightOf?: Target;
  childOf?: Target;
  enabled?: boolean;
  checked?: boolean;
  selected?: boolean;
  focused?: boolean;
  index?: number;
  point?: number[];
  optional?: boolean;
}

interface Placed {
  component: Component;
  distance: number;
}

function holds(outer: Rect, inner: Rect): boolean {
  return outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right && outer.bottom >= inner.bottom;
}

/** A text without kinds of space and widths of punctuation. */
function folded(text: string): string {
  const wide = new RegExp('[\\uff01-\\uff5e\\uffe0-\\uffe6…]', 'g');
  return text.replace(wide, (found: string) => found.normalize('NFKC')).split('。').join('.')
    .replace(new RegExp('[\\xad\\u200b-\\u200f\\ufe0f\\ufeff]', 'g'), '')
    .replace(new RegExp('[“”]', 'g'), '"').replace(new RegExp('[‘’]', 'g'), "'")
    .replace(new RegExp('([0-9A-Za-z])\\s+(?=[0-9A-Za-z])|\\s+', 'g'), (_: string, last?: string) => last ? `${last} ` : '');
}

/** How far a box lies from the anchors right of, left of, below and above which it must be; below 0 if it does not. */
function distance(box: Rect, anchors: (Rect | null)[]): number {
  const x = (box.left + box.right) / 2;
  const y = (box.top + box.bottom) / 2;
  let total = 0;
  for (let side = 0; side < 4; side++) {
    const anchor = anchors[side];
    if (anchor === null) {
      continue;
    }
    if (![x >= anchor.right, x < anchor.left, y >= anchor.bottom, y < anchor.top][side]) {
      return -1;
    }
    const across = Math.max(box.left - anchor.right, anchor.left - box.right, 0);
    const down = Math.max(box.top - anchor.bottom, anchor.top - box.bottom, 0);
    total += side < 2 ? across + 100 * down : down + 3 * across;
  }
  return total;
}

class App {
  private driver: Driver = Driver.create();
  /** The type of the dialog, sheet or menu in front. The driver also finds what lies beneath it, which no one sees. */
  private overlay: string | null = null;

  private async all(on: On): Promise<Component[]> {
    if (this.overlay === null) {
      return (await this.driver.findComponents(on)) ?? [];
    }
    const inFront = (await this.driver.findComponents(on.within(ON.type(this.overlay)))) ?? [];
    return inFront.concat((await this.driver.findComponents(on.within(ON.type('Toast')))) ?? []);
  }

  private async find(target: Target): Promise<Component | null> {
    this.overlay = null;
    const front = (await this.all(ON.type(`^(${OVERLAYS})$`, MatchPattern.REG_EXP))).pop();
    const type = front === undefined ? null : await front.getType();
    this.overlay = type === target.type ? null : type;
    return this.locate(target);
  }

  private async saying(target: Target): Promise<Component[] | null> {
    if (target.matches !== undefined) {
      return this.all(ON.text(target.matches, MatchPattern.REG_EXP));
    }
    const text = target.text ?? target.contains;
    if (text === undefined) {
      return null;
    }
    const isCut = text.length > 60 && text.endsWith('…');
    const words = isCut ? text.slice(0, -1) : text;
    const isWhole = !isCut && target.text !== undefined;
    const pattern = isWhole ? MatchPattern.EQUALS : isCut ? MatchPattern.STARTS_WITH : MatchPattern.CONTAINS;
    const found = (await this.all(ON.text(words, pattern)))
      .concat(await this.all(ON.hint(words, pattern)), await this.all(ON.description(words, pattern)));
    if (found.length === 0 && !isCut && words === words.trim()) {
      for (const component of await this.all(ON.text('.+', MatchPattern.REG_EXP))) {
        const shown = folded(await component.getText());
        if (isWhole ? shown === folded(words) : shown.includes(folded(words))) {
          found.push(component);
        }
      }
    }
    return found;
  }

  /** The driver refuses calls that overlap, so they are made one by one. */
  private async boxes(components: Component[]): Promise<Rect[]> {
    const boxes: Rect[] = [];
    for (const component of components) {
      boxes.push(await component.getBounds());
    }
    return boxes;
  }

  private async candidates(target: Target): Promise<Component[]> {
    const saying = await this.saying(target);
    if (target.id === undefined && target.type === undefined) {
      return saying ?? await this.all(target.focused ? ON.focused(true) : ON.clickable(true));
    }
    const byType = target.type === undefined ? ON : ON.type(target.type);
    const named = await this.all(target.id === undefined ? byType : byType.id(target.id));
    if (saying === null) {
      return named;
    }
    const texts = await this.boxes(saying);
    const boxes = await this.boxes(named);
    return named.filter((_: Component, index: number) => texts.some((text: Rect) => holds(boxes[index], text)));
  }

  private async locate(target: Target): Promise<Component | null> {
    const anchors: (Rect | null)[] = [];
    for (const neighbour of [target.rightOf, target.leftOf, target.below, target.above, target.childOf]) {
      const anchor = neighbour === undefined ? null : await this.locate(neighbour);
      if (neighbour !== undefined && anchor === null) {
        return null;
      }
      anchors.push(anchor === null ? null : await anchor.getBounds());
    }
    const parent = anchors[4];
    const beside = anchors[0] ?? anchors[1];
    const items = beside === null ? [] : await this.boxes(await this.all(ON.type('ListItem')));
    // A row that has lost its button must not be given the next row's.
    const isInAnotherItem = (box: Rect): boolean => beside !== null && (box.top > beside.bottom || beside.top > box.bottom) &&
      items.some((item: Rect) => holds(item, beside) && !holds(item, box)) && items.some((item: Rect) => holds(item, box));
    const placed: Placed[] = [];
    for (const component of await this.candidates(target)) {
      const box = await component.getBounds();
      const apart = distance(box, anchors);
      const fits = (target.enabled === undefined || target.enabled === await component.isEnabled()) &&
        (target.checked === undefined || target.checked === await component.isChecked()) &&
        (target.selected === undefined || target.selected === await component.isSelected()) &&
        (target.focused === undefined || target.focused === await component.isFocused());
      if (fits && apart >= 0 && !isInAnotherItem(box) && (parent === null || holds(parent, box))) {
        placed.push({ component: component, distance: apart });
      }
    }
    placed.sort((a: Placed, b: Placed) => a.distance - b.distance);
    const index = target.index ?? 0;
    return index < placed.length ? placed[index].component : null;
  }

  async shows(visible: Target | null, notVisible: Target | null): Promise<boolean> {
    return (visible === null || await this.find(visible) !== null) &&
      (notVisible === null || await this.find(notVisible) === null);
  }

  async extendedWaitUntil(visible: Target | null, notVisible: Target | null, timeoutMs: number): Promise<void> {
    const isOptional = (visible ?? notVisible)?.optional === true;
    const deadline = Date.now() + (isOptional ? 1000 : timeoutMs);
    let isMet = await this.shows(visible, notVisible);
    while (!isMet && Date.now() <= deadline) {
      await this.wait(300);
      isMet = await this.shows(visible, notVisible);
    }
    const wanted = visible === null ? `${JSON.stringify(notVisible)} to go` : JSON.stringify(visible);
    const failure = isMet || isOptional ? '' : `waited in vain for ${wanted}`;
    expect(failure).assertEqual('');
    // An older Hypium only notes a failed matcher, and goes on.
    if (failure !== '') {
      throw new Error(failure);
    }
  }

  async assertVisible(target: Target): Promise<void> {
    await this.extendedWaitUntil(target, null, TIMEOUT_MS);
  }

  async assertNotVisible(target: Target): Promise<void> {
    await this.extendedWaitUntil(null, target, TIMEOUT_MS);
  }

  private async point(target: Target): Promise<Point | null> {
    const size = await this.driver.getDisplaySize();
    let area: Rect = { left: 0, top: 0, right: size.x, bottom: size.y };
    if (Object.keys(target).some((key: string) => key !== 'point' && key !== 'optional')) {
      await this.assertVisible(target);
      const component = await this.find(target);
      if (component === null) {
        return null;
      }
      area = await component.getBounds();
    }
    const shares = target.point ?? [0.5, 0.5];
    return {
      x: Math.floor(area.left + (area.right - area.left) * shares[0]),
      y: Math.floor(area.top + (area.bottom - area.top) * shares[1])
    };
  }

  private async touch(target: Target, act: (at: Point) => Promise<void>): Promise<void> {
    const at = await this.point(target);
    if (at !== null) {
      await act(at);
      // `waitForIdle` counts from the screen's last change, so it would return before the app has reacted.
      await this.wait(300);
      await this.driver.waitForIdle(300, 3000);
    }
  }

  async launchApp(clearState: boolean): Promise<void> {
    await this.resumeApp();
  }

  async resumeApp(): Promise<void> {
    const flags = bundleManager.BundleFlag.GET_BUNDLE_INFO_WITH_HAP_MODULE;
    const modules = (await bundleManager.getBundleInfoForSelf(flags)).hapModulesInfo;
    const entry = modules.find((module: bundleManager.HapModuleInfo) => module.type === bundleManager.ModuleType.ENTRY);
    const delegator = abilityDelegatorRegistry.getAbilityDelegator();
    await delegator.startAbility({ bundleName: BUNDLE, abilityName: entry?.mainElementName });
    await this.driver.waitForIdle(500, 5000);
  }

  async tapOn(target: Target): Promise<void> {
    await this.touch(target, (at: Point) => this.driver.click(at.x, at.y));
  }

  async doubleTapOn(target: Target): Promise<void> {
    await this.touch(target, (at: Point) => this.driver.doubleClick(at.x, at.y));
  }

  async longPressOn(target: Target): Promise<void> {
    await this.touch(target, (at: Point) => this.driver.longClick(at.x, at.y));
  }

  async inputText(target: Target, text: string): Promise<void> {
    const parameters = abilityDelegatorRegistry.getArguments().parameters;
    const typed = SECRETS.reduce((all: string, name: string) => all.split('${' + name + '}').join(parameters[`-s ${name}`]), text);
    await this.assertVisible(target);
    const field = await this.find(target);
    await (typed === '' ? field?.clearText() : field?.inputText(typed));
  }

  async swipe(start: Target, end: Target, speed: number = 1000): Promise<void> {
    const to = await this.point(end);
    await this.touch(start, (at: Point) => this.driver.swipe(at.x, at.y, to?.x ?? at.x, to?.y ?? at.y, speed));
  }

  async fling(start: Target, end: Target): Promise<void> {
    await this.swipe(start, end, 6000);
  }

  async drag(start: Target, end: Target): Promise<void> {
    const to = await this.point(end);
    await this.touch(start, (at: Point) => this.driver.drag(at.x, at.y, to?.x ?? at.x, to?.y ?? at.y));
  }

  async scrollUntilVisible(target: Target, direction: string): Promise<void> {
    const across = direction === 'right' ? 0.3 : direction === 'left' ? -0.3 : 0;
    const down = direction === 'down' ? 0.2 : direction === 'up' ? -0.2 : 0;
    for (let swipes = 0; swipes < 40 && await this.find(target) === null; swipes++) {
      await this.swipe({ point: [0.5 + across, 0.5 + down] }, { point: [0.5 - across, 0.5 - down] });
    }
    await this.assertVisible(target);
  }

  async pressKey(codes: number[]): Promise<void> {
    if (codes.length === 1) {
      await this.driver.triggerKey(codes[0]);
    } else {
      await this.driver.triggerCombineKeys(codes[0], codes[1], codes[2] ?? 0);
    }
  }

  async back(): Promise<void> {
    await this.driver.pressBack();
  }

  async home(): Promise<void> {
    await this.driver.pressHome();
  }

  async hideKeyboard(): Promise<void> {
    for (const type of ['TextInput', 'TextArea', 'SearchField']) {
      if (await this.shows({ type: type, focused: true }, null)) {
        await this.back();
        return;
      }
    }
  }

  async wait(ms: number): Promise<void> {
    await this.driver.delayMs(ms);
  }

  async setOrientation(quarterTurns: number): Promise<void> {
    await this.driver.setDisplayRotation(quarterTurns);
  }
}

export default function __NAME__() {
  describe('__NAME__', () => {
    it('__NAME__', 0, async () => {
      const app = new App();
      // __STEPS__
    });
  });
}
