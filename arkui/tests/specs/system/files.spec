=== reading, writing, listing and their errors
--- main
import { fileIo as fs, fileUri, hash } from '@kit.CoreFileKit'
const path = `${context.filesDir}/笔记: a?.txt`
const file = fs.openSync(path, fs.OpenMode.CREATE | fs.OpenMode.READ_WRITE)
equal(await fs.write(file.fd, 'abc'), 3)
fs.closeSync(file)
equal([fs.readTextSync(path), fs.statSync(path).size, fs.listFileSync(context.filesDir)], ['abc', 3, ['笔记: a?.txt']])
equal(fs.readTextSync(new fileUri.FileUri(fileUri.getUriFromPath(path)).path), 'abc')
equal(await hash.hash(path, 'md5'), '900150983CD24FB0D6963F7D28E17F72')
await fails(() => fs.openSync(`${context.filesDir}/none`), 13900002)
await fails(() => fs.mkdir(context.filesDir), 13900015)
await fails(() => fs.closeSync(file), 13900020)
await fails(() => fs.closeSync(file.fd), 13900008)

=== a folder is packed and unpacked
--- main
import fs from '@ohos.file.fs'
import zlib from '@ohos.zlib'
fs.mkdirSync(`${context.filesDir}/a/b`, true)
fs.writeSync(fs.openSync(`${context.filesDir}/a/b/中.txt`, fs.OpenMode.CREATE | fs.OpenMode.WRITE_ONLY).fd, 'abc')
await zlib.compressFile(`${context.filesDir}/a`, `${context.cacheDir}/a.zip`, {})
await zlib.decompressFile(`${context.cacheDir}/a.zip`, context.tempDir)
equal(fs.readTextSync(`${context.tempDir}/b/中.txt`), 'abc')
await fails(() => zlib.decompressFile(`${context.tempDir}/b/中.txt`, context.tempDir), 900003)

=== no path or statement leaves the sandbox
--- main
import fs from '@ohos.file.fs'
import rdb from '@ohos.data.relationalStore'
const create = fs.OpenMode.CREATE | fs.OpenMode.WRITE_ONLY
await fails(() => fs.openSync(`${context.filesDir}/../../../../../../../../outside`, create), 13900002)
await fails(() => fs.openSync('/outside', create), 13900012)
equal(fs.listFileSync('/'), ['data'])
const store = await rdb.getRdbStore(context, { name: 'a.db' })
await fails(() => store.executeSql("ATTACH 'outside.db' AS other"), 14800021)
await fails(() => store.executeSql("VACUUM INTO 'outside.db'"), 14800021)
equal(store.querySqlSync('PRAGMA database_list').rowCount, 0)
await fails(() => rdb.getRdbStore(context, { name: 'a.db', customDir: '../../../../../../..' }), 13900002)

=== a document is saved and picked again, and a photo is decoded
--- device
{ locale: 'en-US' }
--- main
import { fileIo as fs, picker } from '@kit.CoreFileKit'
import { image } from '@kit.ImageKit'
const documents = new picker.DocumentViewPicker()
const [saved] = await documents.save({ newFileNames: ['备份.json'] })
fs.writeSync(fs.openSync(saved, fs.OpenMode.WRITE_ONLY).fd, '[]')
const [picked] = await documents.select({ fileSuffixFilters: ['Backups|.json'] })
equal(fs.readTextSync(fs.openSync(picked).path), '[]')
equal(await documents.select(), [])
const { photoUris } = await new picker.PhotoViewPicker().select()
equal((await image.createImageSource(fs.openSync(photoUris[0]).fd).getImageInfo()).size, { width: 96, height: 128 })
--- steps
tap Save
absent notes.txt
tap 备份.json
see notes.txt
back
tap IMG_001.jpg

=== a listing goes down into folders with Chinese names
--- main
import { fileIo as fs } from '@kit.CoreFileKit'
fs.mkdirSync(`${context.filesDir}/下载/深`, true)
fs.closeSync(fs.openSync(`${context.filesDir}/下载/深/一.txt`, fs.OpenMode.CREATE))
equal(fs.listFileSync(`${context.filesDir}/`, { recursion: true }), ['/下载/深/一.txt'])

=== streams read and write a file, and an atomic file keeps its old content until it is finished
--- main
import { fileIo as fs, hash } from '@kit.CoreFileKit'
const [from, to] = [`${context.filesDir}/from`, `${context.filesDir}/to`]
const writing = fs.createWriteStream(from)
await new Promise((done) => writing.end('abcdef', 'utf-8', done))
const [reading, copy] = [fs.createReadStream(from, { start: 2 }), fs.createWriteStream(to)]
reading.pipe(copy)
await sleep(50)
equal(fs.readTextSync(to), 'cdef')
const atomic = new fs.AtomicFile(to)
await new Promise((done) => atomic.startWrite().write('lost', 'utf-8', done))
atomic.failWrite()
equal(fs.readTextSync(to), 'cdef')
await new Promise((done) => atomic.startWrite().write('abc', 'utf-8', done))
atomic.finishWrite()
const sum = hash.createHash('md5')
sum.update(atomic.readFully())
equal(sum.digest(), '900150983CD24FB0D6963F7D28E17F72')

=== a watcher hears of what happens in its folder, until it is stopped
--- main
import { fileIo as fs } from '@kit.CoreFileKit'
const [CREATED, DELETED] = [0x100, 0x200]
const heard = []
const watcher = fs.createWatcher(context.filesDir, CREATED | DELETED, ({ event }) => heard.push(event))
watcher.start()
fs.closeSync(fs.openSync(`${context.filesDir}/a`, fs.OpenMode.CREATE))
fs.unlinkSync(`${context.filesDir}/a`)
await sleep(5)
watcher.stop()
fs.mkdirSync(`${context.filesDir}/b`)
await sleep(5)
equal(heard, [CREATED, DELETED])

=== a file stays open when it is renamed, and when it is deleted
--- main
import fs from '@ohos.file.fs'
const [first, second] = ['first', 'second'].map((name) => `${context.filesDir}/${name}`)
const file = fs.openSync(first, fs.OpenMode.CREATE | fs.OpenMode.READ_WRITE)
fs.renameSync(first, second)
fs.writeSync(file.fd, 'kept')
equal(fs.readTextSync(second), 'kept')
fs.unlinkSync(second)
equal([fs.accessSync(second), fs.readSync(file.fd, new ArrayBuffer(9), { offset: 0 })], [false, 4])
fs.mkdirSync(second)
fs.closeSync(file)
equal(fs.statSync(second).isDirectory(), true)
