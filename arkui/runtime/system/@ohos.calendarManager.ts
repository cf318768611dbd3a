/** Calendars and their events, which last until the app's data is cleared. An event that repeats is listed once. */
import { businessError, makeAsynchronous, parameterError } from '../host/errors';
import { openEnded } from '../host/gap';
import { askToConfirm, say } from './ability/ask';
import { demand } from './ability/permissions';
import { detached, keep, recall } from './data/kept';

interface Account {
  name: string;
  type: string;
  displayName?: string;
}

interface Event {
  id?: number;
  title?: string;
  startTime: number;
  endTime: number;
}

interface Stored {
  id: number;
  account: Account;
  config: object;
  events: Event[];
}

interface Store {
  calendars: Stored[];
  lastId: number;
}

const KEY = 'calendars';
const DEFAULT_ID = 1;

function store(): Store {
  const account = { name: 'phone', type: 'local', displayName: '' };
  return recall(KEY, { calendars: [{ id: DEFAULT_ID, account, config: {}, events: [] }], lastId: DEFAULT_ID });
}

function change<T>(work: (all: Store) => T): T {
  const all = store();
  const result = work(all);
  keep(KEY, all);
  return result;
}

const sameAccount = (one: Account, other: Account): boolean => one.name === other.name && one.type === other.type;

function find(all: Store, wanted: number | Account): Stored {
  const found = all.calendars.find(({ id, account }) =>
    typeof wanted === 'number' ? id === wanted : sameAccount(account, wanted),
  );
  if (!found) throw businessError(23900003, 'The specified account was not found.');
  return found;
}

function add(calendar: number, event: Event): number {
  if (typeof event?.startTime !== 'number') throw parameterError('An event needs a start time.');
  return change((all) => {
    find(all, calendar).events.push({ ...detached(event), id: ++all.lastId });
    return all.lastId;
  });
}

export class EventFilter {
  private constructor(readonly _accepts: (event: Event) => boolean) {}

  static filterById(ids: number[]): EventFilter {
    return new EventFilter(({ id }) => id !== undefined && ids.includes(id));
  }

  static filterByTime(start: number, end: number): EventFilter {
    return new EventFilter(({ startTime, endTime }) => startTime <= end && endTime >= start);
  }

  static filterByTitle(part: string): EventFilter {
    return new EventFilter(({ title }) => title?.includes(part) === true);
  }
}

class Calendar {
  constructor(readonly id: number) {}

  addEvent(event: Event): number {
    return add(this.id, event);
  }

  addEvents(events: Event[]): void {
    for (const event of events) add(this.id, event);
  }

  deleteEvent(id: number): void {
    this._rewrite((event) => (event.id === id ? [] : [event]));
  }

  deleteEvents(ids: number[]): void {
    this._rewrite((event) => (ids.includes(event.id ?? 0) ? [] : [event]));
  }

  updateEvent(changed: Event): void {
    this._rewrite((event) => [event.id === changed.id ? { ...event, ...detached(changed) } : event]);
  }

  getEvents(filter?: EventFilter): Event[] {
    return find(store(), this.id).events.filter((event) => filter?._accepts(event) ?? true);
  }

  queryEventInstances(start: number, end: number, ids?: number[]): Event[] {
    return find(store(), this.id)
      .events.filter(EventFilter.filterByTime(start, end)._accepts)
      .filter(({ id }) => !ids?.length || ids.includes(id ?? 0))
      .map((event) => ({ ...event, instanceStartTime: event.startTime, instanceEndTime: event.endTime }));
  }

  getConfig(): object {
    return { enableReminder: true, ...find(store(), this.id).config };
  }

  setConfig(config: object): void {
    change((all) => Object.assign(find(all, this.id).config, config));
  }

  getAccount(): Account {
    return find(store(), this.id).account;
  }

  private _rewrite(each: (event: Event) => Event[]): void {
    change((all) => {
      const calendar = find(all, this.id);
      calendar.events = calendar.events.flatMap(each);
    });
  }
}
makeAsynchronous(
  Calendar,
  'addEvent addEvents deleteEvent deleteEvents updateEvent getEvents queryEventInstances setConfig',
);
openEnded(Calendar, '@ohos.calendarManager.Calendar');

class CalendarManager {
  /** An account that exists is not made twice. */
  createCalendar(account: Account): Calendar {
    demand('WRITE_CALENDAR');
    return change((all) => {
      const known = all.calendars.some((each) => sameAccount(each.account, account));
      if (!known) all.calendars.push({ id: ++all.lastId, account: detached(account), config: {}, events: [] });
      return new Calendar(find(all, account).id);
    });
  }

  deleteCalendar(calendar: Calendar): void {
    demand('WRITE_CALENDAR');
    change((all) => (all.calendars = all.calendars.filter(({ id }) => id !== calendar.id || id === DEFAULT_ID)));
  }

  getCalendar(account?: Account): Calendar {
    demand('READ_CALENDAR');
    return new Calendar(find(store(), account ?? DEFAULT_ID).id);
  }

  getAllCalendars(): Calendar[] {
    demand('READ_CALENDAR');
    return store().calendars.map(({ id }) => new Calendar(id));
  }

  /** The system's own page for a new event, which needs no permission. A negative id says that it was cancelled. */
  async editEvent(event: Event): Promise<number> {
    const saved = await askToConfirm(say('新建日程', 'New event'), event.title, say('保存', 'Save'));
    return saved ? add(DEFAULT_ID, event) : -1;
  }
}
makeAsynchronous(CalendarManager, 'createCalendar deleteCalendar getCalendar getAllCalendars editEvent');

export const getCalendarManager = (): CalendarManager => new CalendarManager();
