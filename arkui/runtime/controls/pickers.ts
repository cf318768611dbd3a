/** `DatePicker`, `TimePicker`, `TextPicker` and `CalendarPicker`. */
import { commonProps } from '../visual/props';
import type { Props } from '../visual/props';
import type { Fields } from '../visual/units';
import { all, font, glyph, theme, twoDigits, words } from './theme';
import { Choices, Moment, WHEEL_HEIGHT, wheelRow } from './wheels';
import type { Wheel } from './wheels';
import { Widget, box, label } from './widget';
import type { Child, Part } from './widget';

abstract class Picker extends Widget {
  protected abstract wheels(): Wheel[];

  /** Tells the app of the new choice. */
  protected abstract report(): void;

  override props(): Props {
    return commonProps(this, { fillWidth: true, height: WHEEL_HEIGHT });
  }

  protected override view(): Child[] {
    const loops = (this.attr('canLoop') ?? this.attr('loop')) !== false;
    const turned = (): void => {
      this.changed();
      this.report();
    };
    return [wheelRow(this.wheels(), loops, turned)];
  }
}

export class DatePickerElement extends Picker {
  protected moment = new Moment({});

  protected override updated(): void {
    this.moment = new Moment(this.options<Fields>(), this.moment);
  }

  protected wheels(): Wheel[] {
    return this.moment.dateWheels();
  }

  protected report(): void {
    const { moment } = this;
    this.writeBack('selected', new Date(moment.date));
    this.emit('onChange', moment.day());
    this.emit('onDateChange', new Date(moment.date));
  }
}

export class TimePickerElement extends DatePickerElement {
  protected override wheels(): Wheel[] {
    return this.moment.timeWheels(this.attr('useMilitaryTime') === true);
  }

  protected override report(): void {
    const { moment } = this;
    this.writeBack('selected', new Date(moment.date));
    for (const event of ['onEnterSelectedArea', 'onChange']) this.emit(event, moment.time());
  }
}

export class TextPickerElement extends Picker {
  private choices: Choices | undefined;

  protected override updated(): void {
    const options = this.options<Fields>();
    this.choices = new Choices({ ...options, selected: this.attr('selectedIndex') ?? options.selected }, this.choices);
  }

  protected wheels(): Wheel[] {
    return this.choices?.wheels() ?? [];
  }

  protected report(): void {
    const { value, index } = this.choices?.result() ?? {};
    this.writeBack('selected', index);
    this.writeBack('value', value);
    for (const event of ['onEnterSelectedArea', 'onChange', 'onScrollStop']) this.emit(event, value, index);
  }
}

/** A date in a frame, which opens a calendar, and two arrows that step it by a day. */
export class CalendarPickerElement extends Widget {
  private moment = new Moment({});

  protected override updated(): void {
    this.moment = new Moment(this.options<Fields>(), this.moment);
  }

  private pick(date: Date): void {
    this.moment.setDay(date.getFullYear(), date.getMonth(), date.getDate());
    this.changed();
    this.emit('onChange', new Date(this.moment.date));
  }

  override props(): Props {
    const line = theme().faint;
    return commonProps(this, {
      layout: 'row',
      borderWidth: [1, 1, 1, 1],
      borderColour: [line, line, line, line],
      radius: all(8),
    });
  }

  protected override view(): Child[] {
    const { year, month, day } = this.moment.day();
    const [mm, dd] = [twoDigits(month + 1), twoDigits(day)];
    const options = {
      ...this.options<Fields>(),
      selected: this.moment.date,
      onChange: (date: Date): void => this.pick(date),
    };
    const date: Part = {
      type: 'Row',
      props: { padding: all(12) },
      children: [label(words(`${mm}/${dd}/${year}`, `${year}/${mm}/${dd}`), font(16))],
      tap: () => this.host?.showCalendar(options),
    };
    const arrow = (step: number): Part => ({
      type: 'Button',
      props: glyph(step > 0 ? 'up' : 'down', 20),
      tap: () => this.pick(new Date(year, month, day + step)),
    });
    return [date, box('Flex', { layout: 'column' }, arrow(1), arrow(-1))];
  }
}
