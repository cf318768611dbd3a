=== a stream takes and gives a piece at a time, and asks for its dictionary
--- main
import zlib from '@ohos.zlib'
import util from '@ohos.util'
const bytes = (text: string) => new util.TextEncoder().encodeInto(text).slice().buffer
// Node made this, with the dictionary below.
const packed = new util.Base64Helper().decodeSync('eLsaCwRdywAxdRQyECIAPvkGvQ==').slice().buffer
const [zip, plain] = [zlib.createZipSync(), new ArrayBuffer(18)]
await fails(() => zip.inflate({}, 0), 17800004)
await zip.inflateInit({ nextIn: packed, availableIn: packed.byteLength, nextOut: plain, availableOut: 5 })
equal(await zip.inflate({}, 0), zlib.ReturnStatus.NEED_DICT)
await fails(() => zip.inflateSetDictionary({}, bytes('another')), 17800005)
await zip.inflateSetDictionary({}, bytes('hello world'))
equal([await zip.inflate({}, 0), (await zip.getZStream()).totalOut], [zlib.ReturnStatus.OK, 5])
const copy = zlib.createZipSync()
await copy.inflateCopy(zip)
await zip.inflateEnd({})
equal(await copy.inflate({ availableOut: 13 }, 0), zlib.ReturnStatus.STREAM_END)
equal(String.fromCharCode(...new Uint8Array(plain)), 'hello, hello world')

=== a gzip file is read and written like a plain one
--- main
import zlib from '@ohos.zlib'
import fs from '@ohos.file.fs'
const [file, path] = [zlib.createGZipSync(), `${context.filesDir}/a.gz`]
await fails(() => file.gzopen(path, 'rb'), 17800002)
for (const mode of ['wb9', 'a']) {
  await file.gzopen(path, mode)
  await file.gzprintf('%s %d\n', 'x'.repeat(500), mode.length)
  await fails(() => file.gzgetc(), 17800009)
  await file.gzclose()
}
equal(fs.statSync(path).size < 100, true)
await file.gzopen(path, 'r')
await file.gzseek(499, zlib.OffsetReferencePoint.SEEK_SET)
equal([await file.gzgets(new ArrayBuffer(64)), await file.gzeof()], ['x 3\n', 0])
equal([await file.gzread(new ArrayBuffer(600)), await file.gzeof()], [503, 1])
