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
