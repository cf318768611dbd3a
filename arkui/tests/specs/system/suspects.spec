A fault is suspect when something invented led to it. Each case has a twin in which the gap is just as near, and the
fault is the app's own. `Lack.ets` only gathers the imports.
--- ets/pages/Lack.ets
export { wifiManager as wifi } from '@kit.ConnectivityKit'
export interface User { name: string; home?: User }
--- page
import { act } from './Act'
@Entry @Component struct Index {
  build() { Column() { Button('One').onClick(() => { act(1) }); Button('Two').onClick(() => { act(2) }) } }
}
--- before
allow gap

=== text made of an inert value does not parse
--- ets/pages/Act.ets
import { wifi } from './Lack'
export function act(n: number) {
  const own = '{'
  const text = `${wifi.getCountryCode()}`
  if (n == 1) JSON.parse(text)
  else JSON.parse(own)
}
--- steps
tap One
suspect "Act.ets:5 at entry/src/main/ets/pages/Index.ets:3 of @ohos.wifiManager.getCountryCode"
launch
tap Two
crash "Act.ets:6"

=== a round trip through JSON keeps each field's origin
--- ets/pages/Act.ets
import { wifi } from './Lack'
export function act(n: number) {
  const copy = JSON.parse(JSON.stringify({ link: wifi.getIpInfo(), user: {} }))
  if (n == 1) return copy.link.address.text
  return copy.user.address.text
}
--- steps
tap One
suspect "Act.ets:4"
launch
tap Two
crash "Act.ets:5"

=== two reads in one statement are told apart
--- ets/pages/Act.ets
import { wifi, User } from './Lack'
export function act(n: number) {
  const found = [...wifi.getScanInfoList()], own: User[] = n == 1 ? [{ name: 'a' }] : []
  console.info(own[0].name, found[0].name)
}
--- steps
tap One
suspect "property name"
launch
tap Two
crash "property name"

=== a variable has the value that it was given last
--- ets/pages/Act.ets
import { wifi, User } from './Lack'
let users: User[] = []
export function act(n: number) {
  users = Array.from(wifi.getScanInfoList())
  if (n == 2) users = []
  users[0].name
}
--- steps
tap One
suspect "Act.ets:6"
launch
tap Two
crash "Act.ets:6"

=== a helper is judged by the call that failed
--- ets/pages/Act.ets
import { wifi, User } from './Lack'
const table: Record<string, User> = { a: { name: 'a' } }
function find(key: string): User { return table[key] }
function greet(user?: User): string { return user?.name ?? 'nobody' }
function shout(user: User): string { return user.name }
export function act(n: number) {
  greet(find(wifi.getCountryCode()))
  if (n == 1) shout(find(wifi.getCountryCode()))
  shout(find('b'))
}
--- steps
tap One
suspect "Act.ets:5"
launch
tap Two
crash "Act.ets:5"

=== instances of one class are told apart
--- ets/pages/Act.ets
import { wifi } from './Lack'
class Base { constructor(protected text: string) {} }
class Config extends Base {
  constructor(text: string) { super(text) }
  port(): number { return JSON.parse(this.text).port }
}
export function act(n: number) {
  const invented = new Config(String(wifi.getIpInfo()))
  const broken = new Config('{')
  if (n == 1) invented.port()
  broken.port()
}
--- steps
tap One
suspect "Act.ets:5"
launch
tap Two
crash "Act.ets:5"

=== an inert value in a list does not explain a read past its end
--- ets/pages/Act.ets
import { wifi, User } from './Lack'
export function act(n: number) {
  const filled: User[] = [], mixed: User[] = []
  for (const each of wifi.getScanInfoList()) filled.push(each)
  mixed.push(wifi.getIpInfo())
  mixed.push({ name: `${wifi.getCountryCode()}` })
  if (n == 1) filled[0].name
  mixed[5].name
}
--- steps
tap One
suspect "Act.ets:7"
launch
tap Two
crash "Act.ets:8"

=== a key or an index that is invented finds nothing
--- ets/pages/Act.ets
import { wifi, User } from './Lack'
const users = new Map<string, User>([['a', { name: 'a' }]]), list: User[] = [{ name: 'a' }]
export function act(n: number) {
  const code = wifi.getCountryCode()
  if (n == 1) console.info(list.find((each) => each.name === code)!.name)
  console.info(code, users.get('b')!.name)
}
--- steps
tap One
suspect "Act.ets:5"
launch
tap Two
crash "Act.ets:6"

=== a check that an invented value fails
--- ets/pages/Act.ets
import { wifi } from './Lack'
function require(holds: boolean, what: string) {
  if (holds) return
  throw new Error(what)
}
export function act(n: number) {
  require(n != 2, `no ${wifi.getCountryCode()}`)
  require(wifi.getCountryCode() === 'CN', 'wrong country')
}
--- steps
tap One
suspect "wrong country"
launch
tap Two
crash "Error: no "

=== a branch on an invented value, and the code after it
--- ets/pages/Act.ets
import { wifi, User } from './Lack'
export function act(n: number) {
  const none: User[] = []
  if (wifi.getScanInfoList().length === 0) {
    console.info('no networks')
    if (n == 1) none[0].name
  }
  none[1].name
}
--- steps
tap One
suspect "Act.ets:6"
launch
tap Two
crash "Act.ets:8"

=== error 801, thrown again or in other words
--- ets/pages/Act.ets
import { wifi } from './Lack'
export function act(n: number) {
  wifi.getLinkedInfo((error, info) => {
    if (n == 1) throw error
    if (error) throw new Error('no link')
  })
}
--- steps
tap One
suspect "Capability not supported"
launch
tap Two
suspect "no link"

=== a callback that would fail whatever it was given
--- ets/pages/Act.ets
import { wifi, User } from './Lack'
const none: User[] = []
export function act(n: number) {
  wifi.getLinkedInfo((error, info) => {
    if (n == 1) console.info(info.ssid)
    console.info(none[0].name)
  })
}
--- steps
tap One
suspect "property ssid"
launch
tap Two
crash "property name"

=== a value that stays unset since a promise failed, in a later step
--- ets/pages/Act.ets
import { wifi, User } from './Lack'
class Store {
  static one?: Store
  static get(): Store { if (!Store.one) Store.one = new Store(); return Store.one }
  user?: User
  friend?: User
  async load() {
    try {
      const link = await wifi.getLinkedInfo()
      console.info('linked')
      this.remember({ name: 'a' })
    } catch (error) { console.info('failed') }
  }
  remember(user: User) { this.user = user }
}
Store.get().load()
export function act(n: number) { return n == 1 ? Store.get().user!.name : Store.get().friend!.name }
--- steps
tap One
suspect "of @ohos.wifiManager.getLinkedInfo"
launch
tap Two
crash "Act.ets:17"

=== a promise around a callback, behind two functions
--- ets/pages/Act.ets
import { wifi, User } from './Lack'
function link(): Promise<User> {
  return new Promise((resolve, reject) => wifi.getLinkedInfo((error, info) => { if (error) reject(error); else resolve(info) }))
}
async function refuse(): Promise<User> { throw new Error('mine') }
async function load(): Promise<User> { const user = await link(); return user }
let first: User | undefined, second: User | undefined
load().then((user) => { first = user }).catch(() => {})
refuse().then((user) => { second = user }).catch(() => {})
export function act(n: number) { if (n == 1) first!.name; else second!.name }
--- steps
tap One
suspect "Act.ets:10"
launch
tap Two
crash "Act.ets:10"

=== an error that is handled explains nothing after it
--- ets/pages/Act.ets
import { wifi, User } from './Lack'
export async function act(n: number) {
  const none: User[] = []
  const link = await wifi.getLinkedInfo().catch(() => undefined)
  try { await wifi.getLinkedInfo() } catch (error) {}
  if (n == 1) link.ssid
  none[0].name
}
--- steps
tap One
suspect "property ssid"
tap Two
async-error "property name"

=== a handler of errors is suspect only of what it caught
--- ets/pages/Act.ets
import { wifi } from './Lack'
export async function act(n: number) {
  try {
    wifi.isWifiActive()
    if (n == 2) throw new Error('mine')
    await wifi.getLinkedInfo()
  } catch (error) {
    console.info(error.details.text)
  }
}
--- steps
tap One
suspect "property text"
tap Two
async-error "property text"

=== a listener that is never called, and one that the app has undone
--- page
import { wifi, User } from './Lack'
@Entry @Component struct Index {
  @State user?: User = undefined
  aboutToAppear() { wifi.on('wifiStateChange', this.changed.bind(this)) }
  changed(state: number) { this.user = { name: `${state}` } }
  build() { Column() {
    Button('One').onClick(() => console.info(this.user!.name))
    Button('Two').onClick(() => { this.user = undefined; console.info(this.user!.name) })
  } }
}
--- steps
tap One
suspect "of @ohos.wifiManager.on"
launch
tap Two
crash "Index.ets:8"

=== an answer that a phone would not have given yet either
--- page
import { wifi, User } from './Lack'
@Component struct Card {
  @State user?: User = undefined
  async aboutToAppear() { this.user = await wifi.getLinkedInfo() }
  build() { Text(this.user!.name) }
}
@Entry @Component struct Index {
  @State shown: number = 0
  @State user?: User = undefined
  async aboutToAppear() { this.user = await wifi.getLinkedInfo() }
  build() { Column() {
    Button('One').onClick(() => this.shown = 1); Button('Two').onClick(() => this.shown = 2)
    if (this.shown == 1) { Text(this.user!.name) } else if (this.shown == 2) { Card() }
  } }
}
--- steps
tap One
suspect "Index.ets:13"
launch
tap Two
crash "Index.ets:5"

=== fields of one name in two components
--- page
import { wifi, User } from './Lack'
@Component struct Given {
  @Prop user?: User
  build() { Button('One').onClick(() => this.user!.name) }
}
@Component struct Own {
  user?: User
  build() { Button('Two').onClick(() => this.user!.name) }
}
@Entry @Component struct Index {
  @State user?: User = undefined
  aboutToAppear() { wifi.getLinkedInfo().then((link) => this.user = link) }
  build() { Column() { Given({ user: this.user }); Own() } }
}
--- steps
tap One
suspect "Index.ets:4"
launch
tap Two
crash "Index.ets:8"

=== the keys of AppStorage are told apart
--- page
import { wifi, User } from './Lack'
const LINK = 'link'
wifi.getLinkedInfo().then((link) => AppStorage.setOrCreate(LINK, link))
@Entry @Component struct Index {
  @StorageLink('link') link?: User = undefined
  build() { Column() {
    Button('One').onClick(() => this.link!.name)
    Button('Two').onClick(() => AppStorage.get<User>('user')!.name)
  } }
}
--- steps
tap One
suspect "Index.ets:7"
launch
tap Two
crash "Index.ets:8"

=== preferences keep an invented value for the next process
--- ets/pages/Act.ets
import { preferences } from '@kit.ArkData'
import { wifi } from './Lack'
const store = () => preferences.getPreferencesSync(getContext(), { name: 'a' })
function write(key: string, text: string) { store().putSync(key, text); store().flushSync() }
function read(key: string): string { return store().getSync(key, '{}') as string }
if (!store().hasSync('link')) {
  write('link', `${wifi.getIpInfo()}`)
  write('user', '{')
}
export function act(n: number) {
  if (n == 1) JSON.parse(read('link'))
  JSON.parse(read('user'))
}
--- steps
tap One
suspect "Act.ets:11"
launch
tap One
suspect "Act.ets:11"
launch
tap Two
crash "Act.ets:12"

=== the parameters of a route
--- ets/pages/Act.ets
import { router } from '@kit.ArkUI'
import { wifi } from './Lack'
export function act(n: number) { router.pushUrl({ url: 'pages/Next', params: { n, link: wifi.getIpInfo(), user: {} } }) }
--- ets/pages/Next.ets
import { router } from '@kit.ArkUI'
@Entry @Component struct Next {
  given = router.getParams()
  aboutToAppear() {
    if (this.given.n == 1) this.given.link.address.text
    this.given.user.address.text
  }
  build() {}
}
--- steps
tap One
suspect "Next.ets:5"
launch
tap Two
crash "Next.ets:6"

=== an event that was never sent
--- ets/pages/Act.ets
import { emitter } from '@kit.BasicServicesKit'
import { wifi, User } from './Lack'
let link: User | undefined, user: User | undefined
emitter.on('link', (event) => { link = event.data })
emitter.on('user', (event) => { user = event.data })
wifi.getLinkedInfo().then((info) => emitter.emit('link', { data: info }))
export function act(n: number) { if (n == 1) link!.name; else user!.name }
--- steps
tap One
suspect "Act.ets:7"
launch
tap Two
crash "Act.ets:7"

=== an invented argument of a call that is modelled
--- ets/pages/Act.ets
import { fileIo } from '@kit.CoreFileKit'
import { folder, log } from '@vendor/tools'
export function act(n: number) {
  const path = n == 1 ? `${folder()}/a.txt` : '/a.txt'
  log(path)
  fileIo.readTextSync(path)
}
--- steps
tap One
suspect "of @vendor/tools (no source in oh_modules)"
launch
tap Two
crash "Act.ets:6"

=== a missing package's decorator would have set a field
--- ets/pages/Act.ets
import { Inject, Logged } from '@vendor/di'
import { User } from './Lack'
class Shop {
  @Inject('user') user!: User
  friend?: User
  @Logged greet(n: number) { if (n == 1) return this.user.name; return this.friend!.name }
}
export function act(n: number) { new Shop().greet(n) }
--- steps
tap One
suspect "of @vendor/di"
launch
tap Two
crash "Act.ets:6"

=== a missing base class would have called a hook
--- ets/pages/Act.ets
import { Model } from '@vendor/mvvm'
import { User } from './Lack'
class Shop extends Model {
  user: User | null = null
  friend: User | null = null
  onInit() { this.user = { name: 'a' } }
  befriend() { this.friend = { name: 'b' } }
}
export function act(n: number) {
  const shop = new Shop()
  if (n == 3) shop.befriend()
  return n == 1 ? shop.user!.name : shop.friend!.name
}
--- steps
tap One
suspect "of @vendor/mvvm"
launch
tap Two
crash "Act.ets:12"

=== a missing package would have filled in an object, unless it only logs it
--- ets/pages/Act.ets
import { Kit } from '@vendor/kit'
import { User } from './Lack'
const filled: User = { name: 'a' }, logged: User = { name: 'b' }
Kit.initialize(filled)
Kit.info(logged)
export function act(n: number) { return n == 1 ? filled.home!.name : logged.home!.name }
--- steps
tap One
suspect "of @vendor/kit"
launch
tap Two
crash "Act.ets:6"

=== a missing component would have handed over its controller
--- page
import { Chart } from '@vendor/charts'
import { User } from './Lack'
@Entry @Component struct Index {
  chart?: User
  tapped?: User
  build() { Column() {
    Chart({ onReady: (chart: User) => { this.chart = chart } }).onClick(() => { this.tapped = { name: 'a' } })
    Button('One').onClick(() => this.chart!.name)
    Button('Two').onClick(() => this.tapped!.name)
  } }
}
--- steps
tap One
suspect "of @vendor/charts"
launch
tap Two
crash "Index.ets:9"

=== a constant of a missing package
--- ets/pages/Act.ets
import Kit, { VERSION } from '@vendor/kit'
export function act(n: number) {
  const mode = Kit.Mode.FAST
  if (n == 2) throw new Error(`no mode ${mode}`)
  switch (VERSION) {
    case 3: return mode
    default: throw new Error('unknown version')
  }
}
--- steps
tap One
suspect "unknown version"
launch
tap Two
crash "no mode"

=== an attribute that is not modelled leaves the handlers beside it alone
--- page
@Entry @Component struct Index {
  build() { TextInput().id('field').onSomethingNew(() => {}).onChange((text) => text.split(',')[1].trim()) }
}
--- steps
tap #field
type a
crash "property trim"

=== a simulated answer, its path, and the user who cancels
--- ets/pages/Act.ets
import { scanBarcode } from '@kit.ScanKit'
import { picker } from '@kit.CoreFileKit'
export async function act(n: number) {
  if (n == 1) return JSON.parse((await scanBarcode.startScanForResult(getContext())).originalValue)
  const { photoUris } = await new picker.PhotoViewPicker().select()
  if (photoUris[0].length > 0) [][0].name
}
--- steps
tap One
tap https://example.com/
simulated "@kit.ScanKit.scanBarcode.startScanForResult at entry/src/main/ets/pages/Act.ets:4"
suspect "of @kit.ScanKit.scanBarcode.startScanForResult"
tap Two
tap 取消
no simulated
async-error "property length"
tap Two
tap IMG_001.jpg
async-error "property name"

=== being offline is no invention, whatever the request held
--- module
{ requestPermissions: [{ name: 'ohos.permission.INTERNET' }] }
--- ets/pages/Act.ets
import { http } from '@kit.NetworkKit'
import { wifi, User } from './Lack'
let user: User | undefined
async function load() {
  try {
    const reply = await http.createHttp().request(`https://a:b@example.com/me?at=${wifi.getCountryCode()}`)
    user = JSON.parse(reply.result)
  } catch (error) {}
}
load()
export function act() { user!.name }
--- steps
failure "request GET https://example.com/me at entry/src/main/ets/pages/Act.ets:6"
tap One
crash "Act.ets:11"

=== a request that the archive lacks is a gap
--- module
{ requestPermissions: [{ name: 'ohos.permission.INTERNET' }] }
--- device
{ har: { log: { entries: [] } } }
--- ets/pages/Act.ets
import { http } from '@kit.NetworkKit'
import { User } from './Lack'
let user: User | undefined
http.createHttp().request('https://example.com/me').then((reply) => { user = JSON.parse(reply.result) }).catch(() => {})
export function act() { user!.name }
--- steps
tap One
suspect "of no recorded answer to GET https://example.com/me"

=== what follows from a file that does not parse
--- ets/pages/Money.ets
export const = 1
--- ets/pages/Act.ets
import { prices } from './Money'
export function act() { const [first] = prices(); first.toFixed(2) }
--- steps
tap One
suspect "of unreadable source"

=== a loop that waits on a gap is ended, and one that only passes a gap is a freeze
--- ets/pages/Act.ets
import { wifi } from './Lack'
export function act(n: number) {
  while (wifi.getIpInfo() !== null) {}
  const step = Number(wifi.getSignalLevel())
  for (let at = 0; at < 10; at += step) {}
  for (let node = wifi.getIpInfo(); node; node = node.parent) {}
  console.info('went on')
  for (let turns = 0; n == 2; turns++) if (turns == 0) wifi.isWifiActive()
}
--- steps
tap One
logs "went on"
gap "@ohos.wifiManager.getIpInfo (a loop that waited on it was ended) at entry/src/main/ets/pages/Act.ets:3"
gap "getSignalLevel (a loop that waited on it was ended) at entry/src/main/ets/pages/Act.ets:5"
tap Two
freeze "Act.ets"

=== recursion that only an invented value would end
--- ets/pages/Act.ets
import { wifi } from './Lack'
function down(left: number, step: number): number { if (left <= 0) return 0; return down(left - step, step) + 1 }
function ever(n: number): number { return ever(n) + 1 }
export function act(n: number) {
  const step = Number(wifi.getSignalLevel())
  if (n == 1) down(3, step)
  ever(step)
}
--- steps
tap One
suspect "Stack overflow"
launch
tap Two
crash "Stack overflow"

=== what a missing package is handed causes no crash
--- ets/pages/Act.ets
import { register, each } from '@vendor/kit'
class Plugin {}
export function act() {
  register(Plugin)
  each([], (item) => item.name.first.length)
  each([], async (item) => item.tags.length)
}
--- steps
tap One
see One

=== a value that an app's own method was never reached to store under a key
--- ets/pages/Act.ets
import { wifi, User } from './Lack'
class Cache {
  private all = new Map<string, User>()
  keep(key: string, user: User) { this.all.set(key, user) }
  find(key: string): User { return this.all.get(key)! }
}
const cache = new Cache()
cache.keep('own', { name: 'a' })
wifi.getLinkedInfo().then(() => cache.keep('link', { name: 'b' }))
export function act(n: number) {
  if (n == 1) cache.find('link').name
  cache.find('friend').name
}
--- steps
tap One
suspect "Act.ets:11"
launch
tap Two
crash "Act.ets:12"

=== a fallback that is taken because of a gap, and one that is taken anyway
--- ets/pages/Act.ets
import { wifi, User } from './Lack'
let link: User = { name: 'a', home: { name: 'b' } }, own: User = { name: 'a', home: { name: 'b' } }
async function load() {
  own = { name: 'guest' }
  try { link = await wifi.getLinkedInfo() } catch (error) { link = { name: 'guest' } }
}
load()
export function act(n: number) {
  if (n == 1) link.home!.name
  own.home!.name
}
--- steps
tap One
suspect "Act.ets:9"
launch
tap Two
crash "Act.ets:10"

=== the rows of a list
--- page
import { wifi, User } from './Lack'
@Entry @Component struct Index {
  @State links: User[] = [{ name: 'One', home: JSON.parse(JSON.stringify(wifi.getIpInfo())).home }]
  @State own: User[] = [{ name: 'Two' }]
  @Builder row(user: User) { Button(user.name).onClick(() => user.home!.name) }
  build() { Column() {
    ForEach(this.links, (user: User) => { Button(user.name).onClick(() => user.home!.name) })
    ForEach(this.own, (user: User) => { this.row(user) })
  } }
}
--- steps
tap One
suspect "Index.ets:7"
launch
tap Two
crash "Index.ets:5"

=== a list that is made from another
--- ets/pages/Act.ets
import { wifi, User } from './Lack'
export function act(n: number) {
  const rows = ['a', 'b'].map((name): User => ({ name, home: undefined, link: String(wifi.getIpInfo()) }))
  const [first] = rows.filter((row) => row.name == 'a')
  if (n == 1) JSON.parse(first.link)
  first.home!.name
}
--- steps
tap One
suspect "Act.ets:5"
launch
tap Two
crash "Act.ets:6"

=== several promises at once, and a finaliser
--- ets/pages/Act.ets
import { wifi, User } from './Lack'
let user: User | undefined, friend: User | undefined
async function load() { await Promise.all([Promise.resolve(1), wifi.getLinkedInfo()]); user = { name: 'a' } }
load().catch(() => {})
export function act(n: number) {
  if (n == 1) user!.name
  wifi.getLinkedInfo().catch(() => {}).finally(() => friend!.name)
}
--- steps
tap One
suspect "Act.ets:6"
launch
tap Two
async-error "Act.ets:7"

=== a method that an invented value was to choose
--- ets/pages/Act.ets
import { wifi } from './Lack'
const handlers: Record<string, (code?: string) => void> = { CN: () => {} }
export function act(n: number) {
  const code = wifi.getCountryCode()
  if (n == 1) handlers[code]()
  handlers['US'](code)
}
--- steps
tap One
suspect "not callable"
launch
tap Two
crash "not callable"

=== a number that is invented, and one beside it
--- ets/pages/Act.ets
import { wifi } from './Lack'
export function act(n: number) {
  const level = wifi.getSignalLevel(), own = 0
  if (n == 1) new Array(level - 1)
  console.info(level, 'a'.repeat(own - 1))
}
--- steps
tap One
suspect "RangeError"
launch
tap Two
crash "RangeError"

=== an error of the app's own class is judged by where it is thrown
--- ets/pages/Act.ets
import { wifi } from './Lack'
class Refused extends Error { constructor(why: string) { super(`refused: ${why}`) } }
class Plain extends Refused {}
export function act(n: number) {
  const code = `${wifi.getCountryCode()}`
  if (n == 2) throw new Plain(code)
  if (code != 'CN') throw new Refused('abroad')
}
--- steps
tap One
suspect abroad
launch
tap Two
crash refused

=== a flag that a callback never set kept data from being loaded
--- ets/pages/Session.ets
import { wifi, User } from './Lack'
export let user: User | undefined, friend: User | undefined
let isReady = false
wifi.on('wifiStateChange', () => { isReady = true; friend = undefined })
export function refresh() { if (isReady) user = { name: 'a' } }
--- ets/pages/Act.ets
import { user, friend, refresh } from './Session'
export function act(n: number) {
  refresh()
  if (n == 1) user!.name
  friend!.name
}
--- steps
tap One
suspect "Act.ets:4"
launch
tap Two
crash "Act.ets:5"

=== a client's request that fails offline is placed at the app's call, and is no invention
--- module
{ requestPermissions: [{ name: 'ohos.permission.INTERNET' }] }
--- ets/pages/Act.ets
import axios from '@ohos/axios'
import { token } from 'libkeys.so'
let user
axios.post('https://example.com/me', { token: token() }).then((reply) => { user = reply.data }).catch(() => {})
export function act() { user.name }
--- steps
failure "request POST https://example.com/me at entry/src/main/ets/pages/Act.ets:4"
tap One
crash "Act.ets:5"

=== a gap cannot have withheld what was read before it
--- ets/pages/Act.ets
import { User } from './Lack'
import { debounce } from '@vendor/kit'
const saved = new Map<string, User>()
const find = (key: string): User => saved.get(key)!
const save = () => debounce(() => saved.set('user', { name: 'a' }), 100)
export function act(n: number) {
  if (n == 1) save()
  const user = find('user')
  if (n == 2) save()
  user.name
}
--- steps
tap One
suspect "of @vendor/kit"
clear
tap Two
crash "Act.ets:10"
