=== a worker has its own modules, and messages are copies
--- ets/Counter.ets
export const counter = { n: 0 }
--- ets/workers/Adder.ets
import { worker } from '@kit.ArkTS'
import { counter } from '../Counter'
worker.workerPort.onmessage = ({ data }) => {
  if (data.add === undefined) throw new Error('nothing to add')
  worker.workerPort.postMessage(counter.n += data.add)
}
--- main
import { worker } from '@kit.ArkTS'
import { counter } from './Counter'
counter.n = 100
const adder = new worker.ThreadWorker('entry/ets/workers/Adder.ets')
const message = { add: 2 }
adder.postMessage(message)
message.add = 50
equal((await new Promise((done) => adder.onmessage = done)).data, 2)
adder.postMessage({})
equal((await new Promise((done) => adder.onerror = done)).message, 'Error: nothing to add')
await new Promise((done) => adder.onexit = () => done(adder.terminate()))
await fails(() => adder.terminate(), 10200004)
await fails(() => adder.postMessage({}), 10200004)
await fails(() => new worker.ThreadWorker('entry/ets/workers/None.ets'), 10200007)

=== the task pool
--- main
import { taskpool } from '@kit.ArkTS'
@Concurrent function slow(n: number) {
  taskpool.Task.sendData('begun')
  for (const end = Date.now() + 7000; Date.now() < end; ) {}
  return n * 2
}
@Concurrent async function same(n: number) { return n }
@Concurrent function throws() { throw { code: 5 } }
const task = new taskpool.Task(slow, 4)
task.onReceiveData(console.info)
equal(await taskpool.execute(task), 8)
const group = new taskpool.TaskGroup()
group.addTask(same, 1)
group.addTask(same, 2)
equal(await taskpool.execute(group), [1, 2])
await fails(() => taskpool.execute(throws), 5)
--- steps
logs begun

=== an endless task is cut off, and is no freeze
--- main
import taskpool from '@ohos.taskpool'
import { endless } from './Work'
await fails(() => taskpool.execute(endless), 801)
--- ets/Work.ets
@Concurrent export function endless() { for (;;) {} }
--- steps
gap "a background task too long to run at entry/src/main/ets/Work.ets:1"

=== events
--- main
import { commonEventManager, emitter, pasteboard } from '@kit.BasicServicesKit'
const heard = []
emitter.once({ eventId: 1 }, ({ data }) => heard.push(data))
context.eventHub.on('now', (value) => heard.push(value))
commonEventManager.subscribe(await commonEventManager.createSubscriber({ events: ['e'] }), (_, { code }) => heard.push(code))
emitter.emit({ eventId: 1 }, { data: { a: 1 } })
emitter.emit({ eventId: 1 }, { data: { a: 2 } })
commonEventManager.publish('e', { code: 3 }, () => {})
context.eventHub.emit('now', 'first')
await sleep(10)
equal(heard, ['first', { a: 1 }, 3])
await pasteboard.getSystemPasteboard().setData(pasteboard.createData(pasteboard.MIMETYPE_TEXT_PLAIN, 'copied'))
equal(pasteboard.getSystemPasteboard().getDataSync().getPrimaryText(), 'copied')

=== the pool takes only concurrent functions, and no function as an argument
--- ets/Typed.ts
export function directed() { 'use concurrent'; return 'ran' }
--- main
import { taskpool } from '@kit.ArkTS'
import { directed } from './Typed'
function unmarked() {}
@Sendable function shareable() { return 'shared' }
@Concurrent function call(work: Function) { return work() }
equal(await taskpool.execute(directed), 'ran')
equal(await taskpool.execute(call, shareable), 'shared')
await fails(() => taskpool.execute(unmarked), 10200014)
await fails(() => taskpool.execute(call, unmarked), 10200006)

=== a task has modules of its own, but for shared ones and sendable classes
--- ets/Own.ets
export class Settings { static user = 'nobody' }
@Sendable export class Ticket { n: number = 1; next() { return this.n + 1 } }
--- ets/Shared.ets
'use shared'
@Sendable class Tally { n: number = 0 }
export const tally = new Tally()
--- ets/Work.ets
import { Settings, Ticket } from './Own'
import { tally } from './Shared'
@Concurrent export async function look(ticket: Ticket) {
  await undefined
  return [Settings.user, tally.n, ticket instanceof Ticket, new Ticket().next()]
}
--- main
import { taskpool } from '@kit.ArkTS'
import { Settings, Ticket } from './Own'
import { tally } from './Shared'
import { look } from './Work'
Settings.user = 'someone'
tally.n = 7
equal(await taskpool.execute(look, new Ticket()), ['nobody', 7, true, 2])
equal(await look(new Ticket()), ['someone', 7, true, 2])

=== only sendable instances keep their methods, and their fields take only what is sendable
--- main
import { ArkTSUtils, collections, taskpool } from '@kit.ArkTS'
class Plain { n = 1; next() { return this.n + 1 } }
@Sendable class Kept { n = 1; inner?: Object; next() { return this.n + 1 } }
@Concurrent function echo(value: Object) { return value }
const plain = await taskpool.execute(echo, new Plain())
equal([plain.n, typeof plain.next], [1, 'undefined'])
const kept = new Kept()
equal(await taskpool.execute(echo, kept) === kept, true)
equal(await taskpool.execute(echo, context) === context, true)
for (const inner of [new Kept(), new collections.Array(), ArkTSUtils.ASON.parse('{"a": {}}').a, 'text']) kept.inner = inner
const refused = [new Plain(), JSON.parse('{}'), []].map((inner) => { try { kept.inner = inner } catch (error) { return error.message } })
equal(refused, Array(3).fill('Cannot set sendable property with mismatched type'))

=== a buffer moves to a task unless it is listed as a clone, and to a worker only if it is listed
--- ets/Work.ets
@Concurrent export function size(buffer: ArrayBuffer): number { return buffer.byteLength }
--- ets/workers/Idle.ets
export {}
--- main
import { taskpool, worker } from '@kit.ArkTS'
import { size } from './Work'
const [moved, cloned] = [new ArrayBuffer(4), new ArrayBuffer(4)]
const task = new taskpool.Task(size, cloned)
task.setCloneList([cloned])
equal([await taskpool.execute(size, moved), await taskpool.execute(task), moved.byteLength, cloned.byteLength], [4, 4, 0, 4])
await fails(() => taskpool.execute(size, moved), 10200006)
const idle = new worker.ThreadWorker('entry/ets/workers/Idle.ets')
idle.postMessage(cloned)
equal(cloned.byteLength, 4)
idle.postMessage(cloned, [cloned])
equal(cloned.byteLength, 0)

=== the pool refuses a task that is used in two ways, depends on itself, or is cancelled too late
--- ets/Work.ets
@Concurrent export function echo(value: number): number { return value }
--- main
import { taskpool } from '@kit.ArkTS'
import { echo } from './Work'
const [first, second, third] = [1, 2, 3].map((value) => new taskpool.Task(echo, value))
second.addDependency(first)
await fails(() => first.addDependency(second), 10200026)
await fails(() => taskpool.cancel(first), 10200015)
const order: number[] = []
await Promise.all([second, first].map((task) => taskpool.execute(task).then((value) => order.push(value))))
equal(order, [1, 2])
await fails(() => taskpool.cancel(first), 10200015)
await fails(() => first.onEnqueued(() => {}), 10200034)
await fails(() => new taskpool.TaskGroup().addTask(first), 401)
const delayed = taskpool.executeDelayed(60000, third).catch((error) => error.message)
taskpool.cancel(third)
equal(await delayed, 'taskpool:: task has been canceled')
const runner = new taskpool.AsyncRunner(1, 1)
const runs = [4, 5, 6].map((value) => runner.execute(new taskpool.Task(echo, value)).catch((error) => error.code))
equal(await Promise.all(runs), [4, 10200054, 6])

=== a worker calls an object of its host's, and there are at most 64 workers
--- ets/workers/Asker.ets
import { worker } from '@kit.ArkTS'
worker.workerPort.onmessage = ({ data }) => {
  try {
    worker.workerPort.postMessage(worker.workerPort.callGlobalCallObjectMethod(data, 'add', 0, 1, 2))
  } catch (error) {
    worker.workerPort.postMessage(error.code)
  }
}
--- main
import { worker } from '@kit.ArkTS'
const start = () => new worker.ThreadWorker('entry/ets/workers/Asker.ets')
const [asker, heard] = [start(), []]
asker.registerGlobalCallObject('sums', { add: (a: number, b: number) => a + b })
asker.on('message', ({ data }) => heard.push(data))
asker.postMessage('sums')
asker.postMessage('products')
await sleep(10)
equal(heard, [3, 10200019])
Array.from({ length: 63 }, start)
await fails(start, 10200003)
asker.terminate()
await sleep(10)
await fails(() => asker.postMessage(1), 10200004)
start()

=== a lock is shared by readers, and a request that waits too long fails
--- main
import { ArkTSUtils } from '@kit.ArkTS'
const { AsyncLock, AsyncLockMode: { SHARED, EXCLUSIVE }, AsyncLockOptions, ConditionVariable } = ArkTSUtils.locks
const [lock, gate, order] = [AsyncLock.request('notes'), new ConditionVariable(), []]
for (const name of ['a', 'b']) lock.lockAsync(() => (order.push(name), gate.wait()), SHARED)
const written = lock.lockAsync(() => order.push('write'))
const within = (options) => lock.lockAsync(() => {}, EXCLUSIVE, Object.assign(new AsyncLockOptions(), options))
await fails(() => within({ timeout: 20 }), 10200031)
equal(await within({ isAvailable: true }).catch(String), 'The lock is acquired')
equal([order, AsyncLock.query('notes').pending.length], [['a', 'b'], 1])
gate.notifyAll()
equal(await written, 3)
equal(await within({ signal: { aborted: true, reason: 'late' } }).catch(String), 'late')
await fails(() => AsyncLock.query('none'), 10200030)

=== shared containers hold only what is sendable, and have no index past their end
--- main
import { ArkTSUtils, collections } from '@kit.ArkTS'
const numbers = new collections.Array(5)
numbers.unshift(3, 4)
equal([numbers.map((n) => n * 2).filter((n) => n > 6), numbers.at(9), collections.Array.isArray(numbers.slice(1))], [[8, 10], undefined, true])
await fails(() => numbers[3], 10200001)
await fails(() => numbers[3] = 1, 10200001)
await fails(() => numbers.push({}), 401)
await fails(() => new collections.Map([['a', []]]), 401)
await fails(() => new collections.Set().add(() => {}), 401)
equal(new collections.Map([['a', ArkTSUtils.ASON.parse('[{"b": 1}]')]]).get('a')[0].b, 1)
