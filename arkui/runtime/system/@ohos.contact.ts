/** The address book, which starts with two people in it. */
import { asynchronous, parameterError } from '../host/errors';
import { simulated } from '../host/invention';
import { askToChoose, say } from './ability/ask';
import { demand } from './ability/permissions';
import { detached, keep, recall } from './data/kept';

interface Person {
  id?: number;
  key?: string;
  name?: { fullName?: string };
  phoneNumbers?: { phoneNumber?: string }[];
  emails?: { email?: string }[];
}

const CONTACTS = 'contacts';

const FIRST_PEOPLE: Person[] = ['张三', 'Li Si'].map((fullName, index) => ({
  id: index + 1,
  key: String(index + 1),
  name: { fullName },
  phoneNumbers: [{ phoneNumber: `1380013800${index}`, labelId: 2 }],
}));

const all = (): Person[] => recall(CONTACTS, undefined) ?? detached(FIRST_PEOPLE);

/** An asynchronous call that needs a permission. Since API 10 a context comes before its arguments. */
function guarded<A>(permission: string, work: (argument: A) => unknown): unknown {
  return asynchronous((...args: unknown[]) => {
    demand(permission);
    return work(args['stageMode' in Object(args[0]) ? 1 : 0] as A);
  });
}

/** As `guarded`, for a query that may find the people whom the address book starts with. */
function query(name: string, work: (wanted: unknown) => unknown): unknown {
  const isNone = (found: unknown): boolean => [found ?? []].flat().length === 0;
  return guarded('READ_CONTACTS', simulated(`@ohos.contact.${name}`, work, isNone));
}

function others(wanted: unknown): Person[] {
  const rest = all().filter(({ key }) => key !== String(wanted));
  if (rest.length === all().length) throw parameterError('There is no such contact.');
  return rest;
}

export const queryContacts = query('queryContacts', all);
export const queryContact = query('queryContact', (wanted) => all().find(({ key }) => key === wanted));
export const queryKey = guarded('READ_CONTACTS', (wanted) => all().find(({ id }) => id === wanted)?.key);
export const queryGroups = guarded('READ_CONTACTS', () => []);
export const isLocalContact = guarded('READ_CONTACTS', (wanted) => all().some(({ id }) => id === wanted));
export const isMyCard = guarded('READ_CONTACTS', () => false);

export const queryContactsByPhoneNumber = query('queryContactsByPhoneNumber', (wanted) =>
  all().filter(({ phoneNumbers }) => phoneNumbers?.some(({ phoneNumber }) => phoneNumber === wanted)),
);

export const queryContactsByEmail = query('queryContactsByEmail', (wanted) =>
  all().filter(({ emails }) => emails?.some(({ email }) => email === wanted)),
);

export const addContact = guarded('WRITE_CONTACTS', (person: Person) => {
  const id = Math.max(0, ...all().map((each) => each.id ?? 0)) + 1;
  keep(CONTACTS, [...all(), { ...person, id, key: String(id) }]);
  return id;
});

export const updateContact = guarded('WRITE_CONTACTS', (person: Person) => {
  const key = String(person.id ?? person.key);
  others(key);
  keep(
    CONTACTS,
    all().map((each) => (each.key === key ? { ...each, ...person, key } : each)),
  );
});

export const deleteContact = guarded('WRITE_CONTACTS', (key) => keep(CONTACTS, others(key)));

export const selectContacts = asynchronous(
  simulated('@ohos.contact.selectContacts', () =>
    askToChoose(say('选择联系人', 'Choose a contact'), all(), ({ name }) => name?.fullName ?? ''),
  ),
);

/** A record's class, with its labels numbered from `CUSTOM_LABEL`. */
function labelled(labels: string): unknown {
  const numbered = ['CUSTOM_LABEL', ...labels.split(' ')].map((label, index) => [label, index]);
  return Object.assign(class {}, Object.fromEntries(numbered), { INVALID_LABEL_ID: -1 });
}

class Part {}

export class Contact {
  static INVALID_CONTACT_ID = -1;
}

export const Email = labelled('EMAIL_HOME EMAIL_WORK EMAIL_OTHER');
export const Event = labelled('EVENT_ANNIVERSARY EVENT_OTHER EVENT_BIRTHDAY');
export const PostalAddress = labelled('ADDR_HOME ADDR_WORK ADDR_OTHER');
export const PhoneNumber = labelled('NUM_HOME NUM_MOBILE NUM_WORK NUM_FAX_WORK NUM_FAX_HOME NUM_PAGER NUM_OTHER');
export { Part as ContactAttributes, Part as Holder, Part as Name, Part as NickName, Part as Note };
export { Part as Organization, Part as Portrait, Part as Website, selectContacts as selectContact };
