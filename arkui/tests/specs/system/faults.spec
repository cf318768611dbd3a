--- page
import { act } from './Act'
@Entry @Component struct Index {
  build() { Button('Go').onClick(() => { act() }) }
}

=== an uncaught exception ends the process, at its own line and in Ark's words
--- ets/pages/Act.ts
interface Row { name: string }
export function act(row?: Row) {
  console.info(row!.name)
}
--- steps
tap Go
crash "TypeError: Cannot read property name of undefined at entry/src/main/ets/pages/Act.ts:3 at entry/src/main/ets/pages/Index.ets:3"
absent Go
launch
see Go

=== an exception in an async function is a rejection, and no crash
--- ets/pages/Act.ts
export async function act() { throw new Error('late') }
--- steps
tap Go
rejection "Error: late at entry/src/main/ets/pages/Act.ts:1"
see Go

=== an exception in a system call's callback is a crash
--- ets/pages/Act.ts
import display from '@ohos.display'
export function act() { display.getAllDisplays(() => { throw new Error('in a callback') }) }
--- steps
tap Go
crash "in a callback"

=== an error observer keeps the process alive
--- ets/pages/Act.ts
import { errorManager } from '@kit.AbilityKit'
errorManager.on('error', { onException: (error) => console.info(`saw ${error.message}`) })
export function act() { throw new Error('it') }
--- steps
tap Go
logs "saw it"
see Go

=== an endless loop is a freeze that no catch can stop
--- ets/pages/Act.ts
export function act() {
  for (;;) try { for (;;) {} } catch (e) {}
}
--- steps
tap Go
freeze "Act.ts:"

=== an endless chain of promises is a freeze
--- ets/pages/Act.ts
export async function act() { for (;;) { console.debug(''); await null } }
--- steps
tap Go
freeze "Act.ts:1"

=== a string that doubles without end is a crash
--- ets/pages/Act.ts
export function act() { for (let text = 'a'; ; ) text += text }
--- steps
tap Go
crash "Act.ts:1"

=== endless recursion is a crash
--- ets/pages/Act.ts
export function act(): number { return act() + 1 }
--- steps
tap Go
crash "RangeError: Stack overflow! at entry/src/main/ets/pages/Act.ts:1"

=== endless allocation is a crash
--- ets/pages/Act.ts
export function act() {
  const kept = []
  for (;;) try { kept.push(new ArrayBuffer(50_000_000)) } catch (e) {}
}
--- steps
tap Go
crash "OutOfMemoryError"

=== heavy timers run late, and do not hold the device up
--- ets/pages/Act.ts
export function act() {
  let ticks = 0
  setInterval(() => { ticks++; for (let i = 0; i < 5_000_000; i++) {} }, 1)
  setTimeout(() => console.info(`late: ${ticks < 20}`), 250)
}
--- steps
tap Go
logs "late: true"

=== a busy wait ends, and one of six seconds is a freeze
--- ets/pages/Act.ts
let ms = 100
export function act() {
  for (const end = Date.now() + ms; Date.now() < end; ) {}
  ms = 7000
}
--- steps
tap Go
see Go
tap Go
freeze "Act.ts:3"

=== a query without end is a freeze
--- ets/pages/Act.ts
import rdb from '@ohos.data.relationalStore'
export function act() {
  rdb.getRdbStoreSync(getContext(), { name: 'a.db' })
    .querySqlSync('WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n')
}
--- steps
tap Go
freeze "Act.ts:4"

=== promise jobs that never end are a freeze, also between a component's hooks
--- page
@Component struct Busy {
  async aboutToAppear() { for (;;) { console.debug(''); await null } }
  build() { Text('never') }
}
@Entry @Component struct Index {
  @State on: boolean = false
  build() { Column() { Button('go').onClick(() => this.on = true); if (this.on) { Busy() } } }
}
--- steps
tap go
freeze "pages/Index.ets:2"
launch
see go

=== promise jobs that call nothing are the app's freeze too
--- ets/pages/Act.ts
export async function act() {
  for (;;) await null
}
--- steps
tap Go
freeze "Act.ts:2"

=== timers that multiply are a freeze, and many timers are none
--- ets/pages/Act.ts
let taps = 0, fired = 0
const double = () => { setTimeout(double); setTimeout(double) }
export function act() {
  if (taps++ > 0) return double()
  for (let i = 0; i < 25_000; i++) setTimeout(() => fired++, 5)
  setTimeout(() => console.info(`${fired}`), 5)
}
--- steps
tap Go
logs 25000
tap Go
wait 20000
freeze "Act.ts:2"

=== an error of the engine in an async function is a fault with its whole stack, and the app goes on
--- ets/pages/Act.ts
const first = (rows) => rows[0].price
export async function act() {
  await null
  first([])
}
--- steps
tap Go
async-error "TypeError: Cannot read property price of undefined at entry/src/main/ets/pages/Act.ts:1 at entry/src/main/ets/pages/Act.ts:4"
tap Go
async-error "price"

=== an error of the app's own kind, or of the platform's, stays a rejection
--- ets/pages/Act.ts
import fs from '@ohos.file.fs'
class Invalid extends TypeError {}
export function act() { fs.readText('/none'); Promise.reject(new Invalid('mine')) }
--- steps
tap Go
rejection "No such file"
rejection "mine"

=== a promise that is kept may be handled a little later
--- ets/pages/Act.ts
const fail = async (name) => undefined[name]
const kept = []
export async function act() {
  kept.push(fail('never'))
  const early = fail('later')
  await new Promise((done) => setTimeout(done, 2000))
  await early.catch(() => console.info('handled'))
}
--- steps
tap Go
wait 3000
logs handled
no async-error
wait 3000
async-error "never"

=== a name that nobody declares is an error, as on a phone
--- ets/pages/Act.ts
export function act() {
  console.info(typeof window, typeof atob, globalThis.document, typeof FlexAlign)
  document.title
}
--- steps
tap Go
logs "undefined undefined undefined object"
crash "ReferenceError: document is not defined at entry/src/main/ets/pages/Act.ts:3"

=== a limit of the device's own is a gap, and a crash that comes of it is suspect
--- ets/pages/Act.ts
import fs from '@ohos.file.fs'
export function act() {
  for (let i = 0; i < 20_001; i++) console.info('')
  fs.writeSync(fs.openSync(getContext().filesDir + '/a', fs.OpenMode.CREATE | fs.OpenMode.READ_WRITE).fd, 'a', { offset: 2 ** 30 })
}
--- steps
tap Go
gap "more than 20000 log lines at once"
gap "more than 256 MB in a file at"
suspect "more than"
