/** What is on or off: `Toggle`, `Checkbox`, `CheckboxGroup` and `Radio`. */
import type { Element } from '../core/element';
import { enumName, enumValue } from '../host/enums';
import { colour, commonProps, text } from '../visual/props';
import type { Props } from '../visual/props';
import type { Fields } from '../visual/units';
import { Modifiable } from './modifiable';
import { CAPSULE, FILL, all, glyph, inset, theme } from './theme';
import type { Glyph } from './theme';
import { box } from './widget';
import type { Child } from './widget';

/** Every live control that may belong to a group. */
const grouped = new Set<Checkable>();

abstract class Checkable extends Modifiable {
  on = false;
  private wanted: unknown;

  /** The option or attribute that holds the state, and that `$$` binds. */
  protected abstract readonly stateName: string;

  protected override updated(first: boolean): void {
    if (first) {
      grouped.add(this);
      this.onDispose(() => grouped.delete(this));
    }
    const given = this.attr(this.stateName) ?? this.options<Fields>()[this.stateName];
    const wanted = given === undefined ? given : given === true;
    // A press runs the attributes of a styled control again, which on a phone does not set its state anew.
    const isRestyled = wanted === this.wanted && (this.attrs.stateStyles ?? this.attrs.attributeModifier) !== undefined;
    this.wanted = wanted;
    if (wanted !== undefined && wanted !== this.on && !isRestyled) {
      this.on = wanted;
      this.later(() => (first ? this.spread() : this.report()));
    }
    this.modify();
  }

  /** The others of a kind that are on this page and name the same group. */
  protected peers<T extends Checkable>(kind: abstract new (...args: never[]) => T): T[] {
    const { group } = this.options<Fields>();
    if (group === undefined) return [];
    const same = (other: Checkable): boolean =>
      other.options<Fields>().group === group && other.host?.pageOf(other) === this.host?.pageOf(this);
    return [...grouped].filter((other): other is T => other !== this && other instanceof kind && same(other));
  }

  turn(on: boolean): void {
    if (on === this.on) return;
    this.on = on;
    this.changed();
    this.modify();
    this.report();
  }

  protected report(): void {
    const { on } = this;
    this.spread();
    this.writeBack(this.stateName, on);
    this.emit('onChange', on);
  }

  /** Brings the rest of the group in line. */
  protected spread(): void {}

  override tap(): void {
    if (!this.isModified()) this.turn(!this.on);
  }

  protected configuration(): Fields {
    const { name, value } = this.options<Fields>();
    const { on } = this;
    return { name, value, isOn: on, selected: on, checked: on, triggerChange: (next: boolean) => this.turn(next) };
  }

  protected flags(look: Props): Props {
    const { name, value } = this.options<Fields>();
    const flags: Props = { clickable: true, checkable: true, checked: this.on, text: text(name ?? value) };
    return commonProps(this, this.isModified() ? flags : { ...flags, ...look });
  }

  protected get accent(): number {
    return (
      colour(this.attr('selectedColor') ?? this.attr<Fields>('radioStyle')?.checkedBackgroundColor) ?? theme().accent
    );
  }

  /** A box or a ring, filled and with a sign in it while it is on. */
  protected mark(sign: Glyph | undefined): Child {
    const square = enumName('CheckBoxShape', this.attr('shape') ?? this.attr('checkboxShape')) === 'ROUNDED_SQUARE';
    const line = colour(this.attr('unselectedColor')) ?? theme().secondary;
    const shape: Props = { ...FILL, radius: square ? all(4) : CAPSULE };
    if (!sign) return box(undefined, { ...shape, borderWidth: [1, 1, 1, 1], borderColour: [line, line, line, line] });
    const { figures, viewBox } = glyph(sign, 20, theme().onAccent);
    return box(undefined, { ...shape, background: this.accent, figures, viewBox });
  }

  override props(): Props {
    return this.flags({ width: 20, height: 20, margin: all(2) });
  }

  protected plainView(_children: Element[]): Child[] {
    return [this.mark(this.on ? 'tick' : undefined)];
  }
}

export class ToggleElement extends Checkable {
  protected readonly stateName = 'isOn';

  private get kind(): string {
    return enumName('ToggleType', this.options<Fields>().type) ?? 'Switch';
  }

  override props(): Props {
    if (this.kind === 'Checkbox') return super.props();
    if (this.kind === 'Button') {
      const props = this.flags({ minHeight: 28, radius: CAPSULE, padding: inset(0, 8), background: theme().control });
      return this.on ? { ...props, background: colour(this.attr('selectedColor')) ?? 0x330a59f7 } : props;
    }
    return this.flags({ width: 36, height: 20, margin: inset(6, 4), hint: 'Switch' });
  }

  protected override plainView(children: Element[]): Child[] {
    if (this.kind !== 'Switch') return this.kind === 'Button' ? children : super.plainView(children);
    const knob = colour(this.attr('switchPointColor')) ?? theme().onAccent;
    const track: Props = {
      ...FILL,
      radius: CAPSULE,
      padding: all(2),
      background: this.on ? this.accent : theme().faint,
    };
    const thumb = box(undefined, { height: [1, 0], aspectRatio: 1, radius: CAPSULE, background: knob });
    return [box(undefined, { ...track, align: [Number(this.on), 0.5] }, thumb)];
  }
}

export class CheckboxElement extends Checkable {
  protected readonly stateName = 'select';

  protected override spread(): void {
    for (const group of this.peers(CheckboxGroupElement)) group.recount();
  }
}

export class CheckboxGroupElement extends Checkable {
  protected readonly stateName = 'selectAll';
  private status: 'All' | 'Part' | 'None' = 'None';
  private spreading = false;

  protected override spread(): void {
    const { on } = this;
    this.spreading = true;
    for (const member of this.peers(CheckboxElement)) member.turn(on);
    this.spreading = false;
    this.recount();
  }

  protected override report(): void {
    this.spread();
  }

  recount(): void {
    if (this.spreading) return;
    const members = this.peers(CheckboxElement);
    const name = members.filter((member) => member.on).map((member) => member.options<Fields>().name ?? '');
    this.status = name.length === 0 ? 'None' : name.length === members.length ? 'All' : 'Part';
    if (members.length > 0) this.on = this.status === 'All';
    this.changed();
    this.writeBack(this.stateName, this.on);
    this.emit('onChange', { name, status: enumValue('SelectStatus', this.status) });
  }

  protected override plainView(): Child[] {
    return [this.mark(this.on ? 'tick' : this.status === 'Part' ? 'dash' : undefined)];
  }
}

export class RadioElement extends Checkable {
  protected readonly stateName = 'checked';

  override tap(): void {
    if (!this.isModified()) this.turn(true);
  }

  protected override spread(): void {
    if (this.on) for (const other of this.peers(RadioElement)) other.turn(false);
  }
}
