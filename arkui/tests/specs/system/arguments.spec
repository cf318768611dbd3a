What the system modules do with arguments that a phone refuses, and the corners of their formats.

=== the data kit throws from an asynchronous call, with a code that is a text
--- main
import preferences from '@ohos.data.preferences'
import rdb from '@ohos.data.relationalStore'
const thrown = (call: () => void) => { try { call() } catch (error) { return error.code } }
const settings = preferences.getPreferencesSync(context, { name: 'a' })
equal([thrown(() => settings.put('a', undefined)), thrown(() => settings.put('a', 1))], ['401', undefined])
equal(thrown(() => new rdb.RdbPredicates('t').like('name', undefined)), '401')
const store = await rdb.getRdbStore(context, { name: 'a.db' })
await store.executeSql('CREATE TABLE t (big, vector)')
await store.insert('t', { big: 2n ** 70n, vector: Float32Array.of(1.5) })
const rows = await store.querySql('SELECT * FROM t')
rows.goToFirstRow()
equal([rows.getValue(0) === 2n ** 70n, [...rows.getValue(1)], rows.getColumnTypeSync('big')], [true, [1.5], rdb.ColumnType.UNLIMITED_INT])
await fails(() => store.execute('SELECT 1'), 14800021)
await fails(async () => (await rdb.getRdbStore(context, { name: 'a.db', isReadOnly: true })).insert('t', { big: 1 }), 801)

=== the file kit checks its arguments, and joins folders as it is told to
--- main
import fs from '@ohos.file.fs'
const at = (name: string) => `${context.filesDir}/${name}`
const put = (name: string, text: string) => {
  const stream = fs.createStreamSync(at(name), 'w')
  stream.writeSync(text)
  stream.closeSync()
  return stream
}
for (const folder of ['from/a', 'into/a']) fs.mkdirSync(at(folder), true)
put('from/a/same', 'new'), put('from/a/other', 'other')
const closed = put('into/a/same', 'old')
await fails(() => closed.flush(), 13900005)
await fails(() => void fs.stat(undefined), 13900020)
await fails(() => fs.readTextSync(at('into/a/same'), { offset: -1 }), 13900020)
const conflicts = await fs.copyDir(at('from/a'), at('into')).catch((error) => error.data)
equal([conflicts, fs.listFileSync(at('into/a'))], [[{ srcFile: at('from/a/same'), destFile: at('into/a/same') }], ['other', 'same']])
await fails(() => fs.moveDir(at('from/a'), at('into')), 13900032)
await fs.moveDir(at('from/a'), at('into'), 2)
equal([fs.readTextSync(at('into/a/same')), fs.accessSync(at('from/a'))], ['new', false])
const file = fs.createRandomAccessFileSync(at('into/a/other'))
file.setFilePointer(1)
equal([file.readSync(new ArrayBuffer(9), { offset: 2 }), file.filePointer], [2, 5])

=== containers and buffers refuse what a phone refuses
--- main
import { ArrayList, PlainArray, buffer } from '@kit.ArkTS'
const list = new ArrayList()
await fails(() => list.add.call({}, 1), 10200011)
await fails(() => list.forEach(undefined), 401)
await fails(() => new PlainArray().add('1', 1), 401)
await fails(() => buffer.alloc(2).writeUInt8(256), 10200001)
await fails(() => buffer.from('a', 'gbk'), 401)
await fails(() => buffer.alloc(3).swap16(), 10200009)
equal([buffer.from('abcd').swap16().toString(), buffer.from('abab').indexOf('a', -2)], ['badc', 2])

=== big integers in JSON, fractions, and the text that encodes to nothing
--- main
import { JSON as json, util } from '@kit.ArkTS'
const text = '{"id":12345678901234567890,"n":1,"s":"12345678901234567890"}'
const read = json.parse(text, undefined, { bigIntMode: json.BigIntMode.PARSE_AS_BIGINT })
equal([typeof read.id, typeof read.n, typeof read.s, json.stringify(read)], ['bigint', 'number', 'string', text])
equal(util.RationalNumber.createRationalFromString('6/-4').toString(), '-3/2')
equal([new util.TextEncoder().encodeInto('') === undefined, new util.TextEncoder().encodeInto('a').length], [true, 1])

=== a URL follows the WHATWG, and the parts of a URI can be set
--- main
import { uri, url } from '@kit.ArkTS'
const address = url.URL.parseURL('../b c?q=(1)', 'HTTP://0x7f.1:80/a/x/y')
address.username = 'me'
address.params.append('r', '~')
equal(address.href, 'http://me@127.0.0.1/a/b%20c?q=%281%29&r=%7E')
await fails(() => url.URL.parseURL('http://a:b'), 10200002)
const name = new uri.URI('app://host/../a?k=1+2&&k=%E4%B8%AD')
equal([name.getQueryValue('k'), name.getQueryValues('k'), name.normalize().path], ['1 2', ['1+2', '中'], '/../a'])
name.path = '文 件'
name.query = ''
equal([name.toString(), name.path], ['app://host/%E6%96%87%20%E4%BB%B6', '/文 件'])

=== only parseURL refuses a text that is no URL, and parameters are texts
--- main
import { url } from '@kit.ArkTS'
equal(new url.URL('no scheme').href, '')
const address = url.URL.parseURL('https://example.com/书?q=书&n=1')
equal([address.href, address.params.keys()], ['https://example.com/%E4%B9%A6?q=书&n=1', ['q', 'n']])
await fails(() => address.params.append('n', 2), 401)
address.searchParams.append('n', 2)
equal(address.params.getAll('n'), ['1', '2'])
