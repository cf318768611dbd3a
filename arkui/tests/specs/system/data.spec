=== preferences keep what was flushed, until the data is cleared
--- main
import { preferences } from '@kit.ArkData'
const store = await preferences.getPreferences(context, 'settings')
console.info(JSON.stringify(store.getAllSync()))
await store.put('runs', store.getSync('runs', 0) + 1)
await store.flush()
store.putSync('unflushed', true)
--- steps
logs {}
restart
log '{"runs":1}'
clear
log {}

=== preferences copy their values and tell of changes
--- main
import preferences from '@ohos.data.preferences'
const store = preferences.getPreferencesSync(context, { name: 'a' })
const changes = []
store.on('change', (key) => changes.push(key))
const list = [1]
store.putSync('list', list)
store.putSync('bytes', new Uint8Array([7]))
list.push(2)
await store.flush()
await sleep(5)
equal([store.getSync('list', []), store.getSync('bytes', 0) instanceof Uint8Array, changes], [[1], true, ['list', 'bytes']])
await fails(() => store.putSync('nothing', undefined), '401')
await fails(() => preferences.getPreferences(undefined, 'a'), '401')

=== the relational store
--- main
import { relationalStore as rdb } from '@kit.ArkData'
const store = await rdb.getRdbStore(context, { name: 'a.db', securityLevel: rdb.SecurityLevel.S1 })
await store.executeSql('CREATE TABLE t (id INTEGER PRIMARY KEY, name TEXT UNIQUE, n REAL); CREATE TABLE ignored (a)')
equal(await store.insert('t', { id: null, name: '甲', n: 1.5 }), 1)
equal(await store.batchInsert('t', [{ name: 'b', n: 2 }, { name: 'c', n: true }]), 2)
await fails(() => store.insert('t', { name: 'b' }), 14800032)
equal(await store.insert('t', { name: 'b' }, rdb.ConflictResolution.ON_CONFLICT_IGNORE), -1)
const where = () => new rdb.RdbPredicates('t')
const rows = await store.query(where().beginWrap().equalTo('name', 'b').or().contains('name', '甲').endWrap().greaterThan('n', 1).orderByDesc('n'))
equal([rows.rowCount, rows.getColumnIndex('NAME'), rows.getColumnIndex('none')], [2, 1, -1])
await fails(() => rows.getString(0), '14800012')
equal([rows.goToNextRow(), rows.getRow(), rows.goToNextRow(), rows.getLong(2), rows.goToNextRow()], [true, { id: 2, name: 'b', n: 2 }, true, 1, false])
store.beginTransaction()
equal(store.deleteSync(where()), 3)
store.rollBack()
equal(store.updateSync({ n: 0 }, where().in('id', [1, 2])), 2)
equal(store.querySqlSync('SELECT * FROM ignored').rowCount, -1)
const clock = store.querySqlSync("SELECT datetime('now'), datetime('now', 'localtime')")
clock.goToFirstRow()
equal([clock.getString(0), clock.getString(1)], ['2025-06-16 02:00:00', '2025-06-16 10:00:00'])

=== a database outlives the process
--- main
import rdb from '@ohos.data.relationalStore'
const store = await rdb.getRdbStore(context, { name: 'a.db' })
console.info(`version ${store.version++}`)
--- steps
restart
log "version 0" "version 1"
clear
log "version 0"

=== the key-value store
--- main
import { distributedKVStore as kv } from '@kit.ArkData'
const store = await kv.createKVManager({ context }).getKVStore('s', {})
await store.put('a1', 'x')
await store.put('b', 2)
equal(await store.getEntries('a'), [{ key: 'a1', value: { type: kv.ValueType.STRING, value: 'x' } }])
await store.delete('b')
await fails(() => store.get('b'), 15100004)

=== secrets
--- main
import { asset } from '@kit.AssetStoreKit'
const alias = [asset.Tag.ALIAS, new Uint8Array([1])]
await asset.add(new Map([alias, [asset.Tag.SECRET, new Uint8Array([9])]]))
await fails(() => asset.add(new Map([alias])), 24000003)
const [found] = await asset.query(new Map([alias, [asset.Tag.RETURN_TYPE, asset.ReturnType.ALL]]))
equal(found.get(asset.Tag.SECRET), [9])
asset.removeSync(new Map([alias]))
await fails(() => asset.query(new Map([alias])), 24000002)

=== the callback of a call that succeeds gets undefined for its error
--- main
import { preferences } from '@kit.ArkData'
equal(await new Promise((done) => preferences.getPreferences(context, 'p', (error) => done(typeof error))), 'undefined')

=== scheduled work is kept until it is cancelled
--- main
import { workScheduler } from '@kit.BackgroundTasksKit'
const work = { workId: 3, bundleName: 'b', abilityName: 'a', isRepeat: true }
workScheduler.startWork(work)
await fails(() => workScheduler.startWork(work), 9700005)
equal(await workScheduler.getWorkStatus(3), work)
workScheduler.stopWork(work, true)
equal(await workScheduler.obtainAllWorks(), [])

=== the statement that a store would run is told
--- main
import { relationalStore as rdb } from '@kit.ArkData'
equal(rdb.getInsertSqlInfo('notes', { title: 'a', id: 1 }), { sql: 'INSERT INTO notes(id,title) VALUES (?,?)', args: [1, 'a'] })
equal(rdb.getDeleteSqlInfo(new rdb.RdbPredicates('notes').equalTo('id', 1)).args, [1])
await fails(() => rdb.getInsertSqlInfo('', { id: 1 }), '14800001')
