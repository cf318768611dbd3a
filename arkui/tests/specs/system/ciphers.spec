The keys, signatures and sealed texts were made with OpenSSL, for these specs alone.

=== RSA reads what OpenSSL wrote, and its own keys work
--- main
import crypto from '@ohos.security.cryptoFramework'
import util from '@ohos.util'
const base64 = new util.Base64Helper()
const blob = (text: string) => ({ data: base64.decodeSync(text) })
const text = ({ data }) => base64.encodeToStringSync(data)
const [open, secret, message] = ['MIGfMA0GCSqGSIb3DQEBAQUAA4GNADCBiQKBgQC98ZFCm3m4bilQE7iWHRYOoXavfbyR0Zl4hOapd6WPTf/TIVIOttAFUhwTKCQLtwlb2fgUk+w6Khg73JN/d3nKhf1nK13FkxIJh/WYLoTEuZqhXVKA68qQOqG4IlJupz3ep6FzK3W2o9UHgwywbSkAhVg4tRcnoJ/l5gVPLLH++QIDAQAB', 'MIICdgIBADANBgkqhkiG9w0BAQEFAASCAmAwggJcAgEAAoGBAL3xkUKbebhuKVATuJYdFg6hdq99vJHRmXiE5ql3pY9N/9MhUg620AVSHBMoJAu3CVvZ+BST7DoqGDvck393ecqF/WcrXcWTEgmH9ZguhMS5mqFdUoDrypA6obgiUm6nPd6noXMrdbaj1QeDDLBtKQCFWDi1Fyegn+XmBU8ssf75AgMBAAECgYBG/vP8oYBtnz9x3u0vrs9/yHpEPgsttdpXYdWVolMPrWfh0qKJPWujkX1M68QNXOzymBZSGrhBRVqphVjcXBv5IQd6W1IzUdXXlr1dUge2n0sLqlty9bNo/Dhx6re35VHRMZv5bB06BfqD423gVFQsjZxYe3OXzoL8jGZxhBYoAQJBAPef3iXQ3Rb5QRbLNay/zvuPoGxmHJdIBLON+zu+xMTvrDZGuBMqHCmAWtoWYkpexgrQTZp+PO9M2AH2uq3DUvECQQDEXkCXD1jO8A1eYtwTW4bO6fLWw57XiWoW3RRRqImkq5mTfrut4TFvlPKTX5vdr0xZ/762JQFpT5guRHGbHFyJAkBlcTiwhUANiU8A5361pl5E8DHoNmzADODgLeoeL6ishQMnuRDvyPCAj/SoI0Ng9DJte6hPAig0YGadZ1ZSmRIBAkBGGGbyBVZsOCBtitiISGmsvrIim529zp2CH9S6+XB4yZB+qASSowokjISyurRGw+Z7UeFf34HLd9AY4/GxrsQRAkEAlE3ItAFXQ5QNsX7BxGogxRJHopdOtEtCO69oH3WyilgV2OLjnBTqdJk79sdWkrMTf76qY2s9AiyGRdyYdMQxDA==', blob('YWJj')]
const generator = crypto.createAsyKeyGenerator('RSA1024')
const known = await generator.convertKey(blob(open), blob(secret))
equal([text(known.pubKey.getEncoded()), text(known.priKey.getEncoded())], [open, secret])
const crypt = (name: string, mode: number, key, data) => {
  const cipher = crypto.createCipher(name)
  cipher.initSync(mode, key, null)
  return cipher.doFinalSync(data)
}
const [PKCS1, OAEP, PSS] = ['RSA1024|PKCS1', 'RSA1024|PKCS1_OAEP|SHA256|MGF1_SHA256', 'RSA1024|PSS|SHA256|MGF1_SHA256']
equal(text(crypt(PKCS1, 1, known.priKey, blob('PB5Mq4jEOiK5T+JyQtYgp0km4ZW0SyQ0JKdSlGgHQUihony12Jf9LRwCnoiuAEvFEREouf6SpCjV+UQ+woxKNPaUSdGuKYQgfAsDZsBFAK8RQ5LpcOlniU+DeZYt33TlKeb7S/NFgtpyAxevo3dIdh9hWj66PQsprxqHqqnC04Y='))), 'YWJj')
equal(text(crypt(OAEP, 1, known.priKey, blob('fiUKH6PKc2P3DXMTiaJbxytGnuoGq8V9cdOZsXJWdn7oYLDOrt/LqwiR6jV7tJ/y3SBgl/ag21LiC9vO7S4YBZXOJmX9XEq7iqq/Xf9zcsP51hyDhY96OL8/Lmb4S+chXJQOtxcZCVhsTyRf4Wmqfy2flmrCO8KR9EtBk5zH7AQ='))), 'YWJj')
const sign = (name: string, key) => {
  const signer = crypto.createSign(name)
  signer.initSync(key)
  return signer.signSync(message)
}
const verify = (name: string, key, signature) => {
  const verifier = crypto.createVerify(name)
  verifier.initSync(key)
  return verifier.verifySync(message, signature)
}
equal(text(sign(`${PKCS1}|SHA256`, known.priKey)), 'WDBezz00VE4mkF0vwXkUKZe0ktMo5LZgZqIzTBX0ZHl2pl9RPJbNjZ2wMIewXkavTyNJnzAy9offhKvxhYw04WGqDDSWokvunwD2UnJch3FZCFupYQmH5od6Lo+5F1V6tz0HKtVlRBPsnZgvMUkPhM2ke+3Kg9S4CjG+L5XQydo=')
equal(verify(PSS, known.pubKey, blob('YITfcScyfw8v4ZnfaLNbsHi/zlxNGn36xCU68ph0QfFBEFxiFCiF2ohJWfH4D8BJQqOYDRTKz/FXqjXE+6mmG/qq0/qh10/1gKls3HgOcK4G4pyK6iW63cp+Z9tYSFC1wrG6Od+6kPaBmgj0T21jnKKL+vMSoRDfywvq9N1lIbE=')), true)
const own = await generator.generateKeyPair()
for (const name of [PKCS1, OAEP]) equal(text(crypt(name, 1, own.priKey, crypt(name, 0, own.pubKey, message))), 'YWJj')
equal([own, known].map(({ pubKey }) => verify(PSS, pubKey, sign(PSS, own.priKey))), [true, false])
await fails(() => crypt(PKCS1, 0, own.pubKey, { data: new Uint8Array(118) }), 17630001)
await fails(() => generator.convertKey(message, null), 17630001)

=== SM4 and 3DES agree with OpenSSL
--- main
import crypto from '@ohos.security.cryptoFramework'
import util from '@ohos.util'
const counting = (length: number) => ({ data: Uint8Array.from({ length }, (_, index) => index + 1) })
const seal = (name: string, keyLength: number, block: number) => {
  const cipher = crypto.createCipher(`${name}|CBC|PKCS7`)
  cipher.initSync(0, crypto.createSymKeyGenerator(name).convertKeySync(counting(keyLength)), { iv: counting(block) })
  return new util.Base64Helper().encodeToStringSync(cipher.doFinalSync({ data: Uint8Array.of(97, 98, 99) }).data)
}
equal([seal('SM4_128', 16, 16), seal('3DES192', 24, 8)], ['BrU45kgGFHonyEoprDzHPw==', '2aalg0B7N9w='])

=== zlib's checksums and streams
--- main
import zlib from '@ohos.zlib'
import util from '@ohos.util'
const bytes = (text: string) => new util.TextEncoder().encodeInto(text).buffer
const sums = zlib.createChecksumSync()
equal([await sums.crc32(0, bytes('123456789')), await sums.adler32(1, bytes('Wikipedia'))], [0xcbf43926, 0x11e60398])
equal(await sums.crc32Combine(await sums.crc32(0, bytes('1234')), await sums.crc32(0, bytes('56789')), 5), 0xcbf43926)
equal(await sums.adler32Combine(await sums.adler32(1, bytes('Wiki')), await sums.adler32(1, bytes('pedia')), 5), 0x11e60398)
const [zip, plain, packed] = [zlib.createZipSync(), new ArrayBuffer(11), new ArrayBuffer(64)]
const gzip = new util.Base64Helper().decodeSync('H4sIAAAAAAAAA8tIzcnJV8gAkQBApi0BCwAAAA==').buffer
await zip.inflateInit2({}, 47)
equal(await zip.inflate({ nextIn: gzip, availableIn: gzip.byteLength, nextOut: plain, availableOut: 11 }, 0), 1)
equal(new util.TextDecoder().decodeToString(new Uint8Array(plain)), 'hello hello')
const { destLen } = await zip.compress(packed, plain)
await fails(() => zip.uncompress(new ArrayBuffer(4), packed, destLen), 17800007)
equal((await zip.uncompress(new ArrayBuffer(11), packed, destLen)).destLen, 11)
await fails(() => zip.uncompress(packed, plain), 17800005)
