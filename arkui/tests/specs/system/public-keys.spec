The keys, signatures, secrets and sealed texts were made with OpenSSL, for these specs alone.

--- ets/Coding.ts
import util from '@ohos.util'
export const blob = (text: string) => ({ data: new util.Base64Helper().decodeSync(text) })
export const text = ({ data }) => new util.Base64Helper().encodeToStringSync(data)

=== signatures by OpenSSL verify, ours do too, and neither holds for another message
--- main
import crypto from '@ohos.security.cryptoFramework'
import { blob, text } from './Coding'
const cases = [
  ['ECC224', 'ECC|SHA256', 'ME4wEAYHKoZIzj0CAQYFK4EEACEDOgAEsriNmhNZKbWp1rJTDpxRPH/A9W0EvMo+rZzsK69S+z16UCrJ9PHzfZ08h9C/e8WrUQLUE5mRHo4=', 'MHgCAQAwEAYHKoZIzj0CAQYFK4EEACEEYTBfAgEBBByjg4gTGJtk2Br91KffEIKST/6T9dlrga5NLuKZoTwDOgAEsriNmhNZKbWp1rJTDpxRPH/A9W0EvMo+rZzsK69S+z16UCrJ9PHzfZ08h9C/e8WrUQLUE5mRHo4=', 'MD0CHFDFRw3kz7+8yD84ifWnOV/nnrFLfwHlPv9OwAgCHQCe2RabnF5XZWLUwAn+JBWWeWwfYG6WatAcOnbc'],
  ['ECC256', 'ECC256|SHA512', 'MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEDB+98MuKjKD6hDwEoAkm+L25hjxvOMqvWiRTJ0Qxk9oWcrE66E/ppvGdRfr0IRrwZI77DCqLslUA0thB5JnInQ==', 'MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQgIjj+ZqWBO9uY+bAdS9uIlQzEPYYkQ7OwsghiH4cMERGhRANCAAQMH73wy4qMoPqEPASgCSb4vbmGPG84yq9aJFMnRDGT2hZysTroT+mm8Z1F+vQhGvBkjvsMKouyVQDS2EHkmcid', 'MEUCID3knSN/pt0G47TqmLjY14RoL/TXnjFYRSqUEOAQqZ1LAiEA/KmNXIPUS9kYzIGylpskGHMbJm+6OfNvkUmdroDsNeo='],
  ['ECC_BrainPoolP160t1', 'ECC|SHA1', 'MEIwFAYHKoZIzj0CAQYJKyQDAwIIAQECAyoABMcuD4kZou78Prd338wlfXQg8QoVA9wZoZRqDOI0iqONV7QJ1RIBMMU=', 'MGQCAQAwFAYHKoZIzj0CAQYJKyQDAwIIAQECBEkwRwIBAQQUL0sE5LG2kODc/8gfyDfJAgxpDnehLAMqAATHLg+JGaLu/D63d9/MJX10IPEKFQPcGaGUagziNIqjjVe0CdUSATDF', 'MC4CFQC/krgN++5rbe+VWT03HowV2TgOegIVALu3geOyw1bZepoSzMnPl9ZGzAS2'],
  ['Ed25519', 'Ed25519', 'MCowBQYDK2VwAyEAQuRYecY4a5jGwAcsPA3K4PfHpSQtrp27uUYDdnmZyuE=', 'MC4CAQAwBQYDK2VwBCIEIKlJV/BWut4i65tzDtZ/Q4OzN+UVFvKsbHuUy8hgjNli', '3eSWOCGFPxprPs7Da+ypp6XjzrSSK06l0PYXGKAI8KTyAhbBSV0yAMeh1W3MfFW7GTDTV7zF94+RRswmzId5DQ=='],
  ['DSA1024', 'DSA|SHA256', 'MIIBtjCCASsGByqGSM44BAEwggEeAoGBAKBen3Bmr48pNwiVFNa3TG/2MpF4plRQXQznn6+omM15JC+fNKMCMymcgdfay1OHNPFoH9w//pAcJfat123G8krbLmz7neOvxsKFYVp0w4t9r5rv4M5m69Iy53MBStJHPWyIN8eAhkLTcuyY1oq+l8PWmyHUQ4f5n4WFwhxkp3zfAhUAmP/6thohm2uQC8WnqymopaoWXjsCgYAq8RXvfOxeXePMZzJih0nYbLysZ+emHEMmBwT91zE1vtg/vbUwpuvmiePpCKYuDDMDQk/+Qa0d0S6F6rAiQ8urO5ttAA5ermfNSJBrUPtXBTFbIyXgfonHzt3zUSmmB2RwLTvl1sUNqj1DcUXmyM60kbMbG2FCSZf0UEs9iosumwOBhAACgYA4aQ26WcHF5704ke7/AO/RSIkTFbYkEt9raRZxVbv6CV7Odyin5HbMkyg2VbC6DdZaxWxdi8+rAW+te3K6a/0+D4Un0x2a4CQ7XH73wweFEa4qlValzgr79hj0lGpWIM6jlSDrR0hvDn0w8JgM1jcR8NwiOXKpL55wDw2RKA1C7Q==', 'MIIBSgIBADCCASsGByqGSM44BAEwggEeAoGBAKBen3Bmr48pNwiVFNa3TG/2MpF4plRQXQznn6+omM15JC+fNKMCMymcgdfay1OHNPFoH9w//pAcJfat123G8krbLmz7neOvxsKFYVp0w4t9r5rv4M5m69Iy53MBStJHPWyIN8eAhkLTcuyY1oq+l8PWmyHUQ4f5n4WFwhxkp3zfAhUAmP/6thohm2uQC8WnqymopaoWXjsCgYAq8RXvfOxeXePMZzJih0nYbLysZ+emHEMmBwT91zE1vtg/vbUwpuvmiePpCKYuDDMDQk/+Qa0d0S6F6rAiQ8urO5ttAA5ermfNSJBrUPtXBTFbIyXgfonHzt3zUSmmB2RwLTvl1sUNqj1DcUXmyM60kbMbG2FCSZf0UEs9iosumwQWAhQfUdGJuv+d68C115ewFkmeytptag==', 'MCwCFFbSt6xKSdvLZz9yckGEy3A9OkZIAhQqDwudNfrLI3gZyWi73yH74tpR5Q=='],
  ['SM2_256', 'SM2|SM3', 'MFkwEwYHKoZIzj0CAQYIKoEcz1UBgi0DQgAEoaE1pNMBpDFe28F6QJSU7tlzXMa/sgBtzn0JGgLRHzxLX0HmqVqKATNo324LHPK6Vyd/1RlZomMknfmiB3KUaA==', 'MIGHAgEAMBMGByqGSM49AgEGCCqBHM9VAYItBG0wawIBAQQgpdvEuSwajMrq1hzrrRnaOLrAJt/8ahMMCUVkFzVD5h2hRANCAAShoTWk0wGkMV7bwXpAlJTu2XNcxr+yAG3OfQkaAtEfPEtfQeapWooBM2jfbgsc8rpXJ3/VGVmiYySd+aIHcpRo', 'MEQCIHR9NbL7d0s4jED5FaEUKmT/1a9C3uxAc1ig47kkYVtZAiAb9q53iSgQJcOcJjqNK/vopMZfOlf13g8h7c1PnzQS2g=='],
]
for (const [name, scheme, open, secret, signature] of cases) {
  const { pubKey, priKey } = await crypto.createAsyKeyGenerator(name).convertKey(blob(open), blob(secret))
  equal(text(priKey.getPubKeySync().getEncoded()), open)
  const holds = (message: string, signed) => {
    const verifier = crypto.createVerify(scheme)
    verifier.initSync(pubKey)
    return verifier.verifySync(blob(message), signed)
  }
  const signer = crypto.createSign(scheme)
  await signer.init(priKey)
  const ours = await signer.sign(blob('YWJj'))
  equal([name, holds('YWJj', blob(signature)), holds('YWJj', ours), holds('YWJk', ours)], [name, true, true, false])
}

=== agreements give OpenSSL's secrets
--- main
import crypto from '@ohos.security.cryptoFramework'
import { blob, text } from './Coding'
const cases = [
  ['ECC384', 'MHYwEAYHKoZIzj0CAQYFK4EEACIDYgAETHwjD/9Wh29H/9q1izUuN8od3QbC9EbaPPoXz07qU60ne+yqxa7Afqmv/jtm1sXPheyhEkwYdjMbh7R/cp79YXIoPrzJzv4OhjM/+oFJ178K5rzCx8qtvwGhTaMr3l/b', 'MIG2AgEAMBAGByqGSM49AgEGBSuBBAAiBIGeMIGbAgEBBDD+ue+nlshr4mKf2xeS6ITs5LROOM0vICGzCKE5KnPlk+ynyPsoHAaRUPaZlAMLLuGhZANiAARwNacst8DHEoM/BApRe8uGehZRh25iS8mfknSUoWGmByfAlfzH/uP12iWmH9mFs54fF1plRAKuB6TPX31RAhM3ZW1s3Bfg4RYFRbqvv+9ikhUomACj0ZxtGj2xvHtDOQU=', 'JU9kHqYI5LmohfBToxKM7xDA6oXGd4otKEtYa7c4t5YXgCjVwrMnmJaxzwL9vRLo'],
  ['X25519', 'MCowBQYDK2VuAyEAfm0DsloD/mzDjwzyLf6PBNfuaaVQtfKAIr62LaHQXFk=', 'MC4CAQAwBQYDK2VuBCIEIGjyxqSWg3RJ8F4k3k6/a3Cp40PuKDR82m5R9R8JiS9e', 'RdspwA1BBm9/N6MlVP1DZ9NPdz1oqviEl1JF5liV51w='],
]
for (const [name, open, secret, shared] of cases) {
  const { pubKey, priKey } = await crypto.createAsyKeyGenerator(name).convertKey(blob(open), blob(secret))
  equal(text(await crypto.createKeyAgreement(name).generateSecret(priKey, pubKey)), shared)
}
const [one, other] = [0, 1].map(() => crypto.createAsyKeyGenerator('DH_modp1536').generateKeyPairSync())
const agreement = crypto.createKeyAgreement('DH_modp1536')
equal(agreement.generateSecretSync(one.priKey, other.pubKey), agreement.generateSecretSync(other.priKey, one.pubKey))
const middle = (prime: bigint) => prime.toString(16).slice(-40, -16)
equal(middle(one.pubKey.getAsyKeySpec(crypto.AsyKeySpecItem.DH_P_BN)), '4abc9804f1746c08ca237327')
equal(middle(crypto.DHKeyUtil.genDHCommonParamsSpec(2048).p), 'c1b2effa886b423861285c97')

=== SM2 opens what OpenSSL sealed, and a key can be given by its numbers
--- main
import crypto from '@ohos.security.cryptoFramework'
import { blob, text } from './Coding'
const { pubKey, priKey } = crypto.createAsyKeyGenerator('SM2_256').convertKeySync(blob('MFkwEwYHKoZIzj0CAQYIKoEcz1UBgi0DQgAEoaE1pNMBpDFe28F6QJSU7tlzXMa/sgBtzn0JGgLRHzxLX0HmqVqKATNo324LHPK6Vyd/1RlZomMknfmiB3KUaA=='), blob('MIGHAgEAMBMGByqGSM49AgEGCCqBHM9VAYItBG0wawIBAQQgpdvEuSwajMrq1hzrrRnaOLrAJt/8ahMMCUVkFzVD5h2hRANCAAShoTWk0wGkMV7bwXpAlJTu2XNcxr+yAG3OfQkaAtEfPEtfQeapWooBM2jfbgsc8rpXJ3/VGVmiYySd+aIHcpRo'))
const crypt = (mode: number, key, data) => {
  const cipher = crypto.createCipher('SM2_256|SM3')
  cipher.initSync(mode, key, null)
  return cipher.doFinalSync(data)
}
const sk = priKey.getAsyKeySpec(crypto.AsyKeySpecItem.ECC_SK_BN)
const params = crypto.ECCKeyUtil.genECCCommonParamsSpec('NID_sm2')
const again = crypto.createAsyKeyGeneratorBySpec({ algName: 'SM2', specType: 1, params, sk }).generatePriKeySync()
equal(text(crypt(1, again, blob('MGwCIAFCO3ojhL7vz+/qI68xbGvnu6+EmmtY1KNFHGcRwaWaAiEAwfKeu8DZ5tt7PjudEhu2VuwVAZpvb9Un9dVJLs56690EIPROXJXrPaCvTX+0BOn6LkDU5oFgjdiBtRS9T/tTfQaDBAN0R3g='))), 'YWJj')
const parts = crypto.SM2CryptoUtil.getCipherTextSpec(crypt(0, pubKey, blob('YWJj')))
equal(text(crypt(1, priKey, crypto.SM2CryptoUtil.genCipherTextBySpec(parts))), 'YWJj')
parts.hashData[0] ^= 1
await fails(() => crypt(1, priKey, crypto.SM2CryptoUtil.genCipherTextBySpec(parts)), 17630001)
const { g } = crypto.ECCKeyUtil.genECCCommonParamsSpec('NID_secp224r1')
equal(crypto.ECCKeyUtil.convertPoint('NID_secp224r1', crypto.ECCKeyUtil.getEncodedPoint('NID_secp224r1', g, 'COMPRESSED')).y === g.y, true)

=== each mode of AES gives OpenSSL's bytes, however the data is cut up
--- main
import crypto from '@ohos.security.cryptoFramework'
import { blob, text } from './Coding'
const bytes = (length: number) => ({ data: new Uint8Array(length).map((_, at) => at) })
const key = crypto.createSymKeyGenerator('AES128').convertKeySync(bytes(16))
const cases = [
  ['CBC', 16, 'xqE7N4ePW4JvT4FiocjYeTXZ3NuCn+wzUue/ELhL5KULfEnqMNWdnHcqo/UsijE7'],
  ['CTR', 16, 'CpUJtkVr9kL5yp5Tyl7kVRJy/odyDWSBgsPnFFe5EcM6DLaQNQ=='],
  ['OFB', 16, 'CpUJtkVr9kL5yp5Tyl7kVb72DLZVwrhc83mk10UiqHygkttZ5A=='],
  ['CFB', 16, 'CpUJtkVr9kL5yp5Tyl7kVcFNewsZMKZW12OWN6WWhSDHj1hnWQ=='],
  ['CFB1', 16, 'RoDXEb9K+Ngte1tE43PJlSR6u6lYYiLB8Mtpnw1CsCWKYDrYJw=='],
  ['CFB8', 16, 'CiL3luG5PpAyz/gEg4rfw6Xks//dRxCFdVM+Zy712O9JKe8omg=='],
  ['GCM', 12, 'k22lzWIe8VND22uBOq5+B6M3CPVH+Ovh/jjrNghZvHOlhfnU0IDnm9T6NEb/wa3ka58h/i0='],
  ['GCM', 20, '/VE3ySKpIRii4x4b6G/dLoP3Kqq4RJTVPSXE2+nNlqfGEcata8Gz1c1GnejOG96GVoK8m/k='],
  ['CCM', 7, 'VxWx7zmDBwikBaXumOsJsM8hCYx7hlMlmYum5w61npXGIOhxbSwyajL/ZxHRo9UJTA=='],
]
for (const [mode, length, sealed] of cases) {
  const run = (direction: number, { data }, authTag) => {
    const cipher = crypto.createCipher(`AES128|${mode}|PKCS7`)
    cipher.initSync(direction, key, { iv: bytes(length), aad: bytes(5), authTag })
    const cuts = mode === 'CCM' ? [data] : [data.slice(0, 3), data.slice(3, 21), data.slice(21)]
    const pieces = [...cuts.map((each) => cipher.updateSync({ data: each })), cipher.doFinalSync(null)]
    return { data: Uint8Array.from(pieces.flatMap((piece) => [...(piece?.data ?? [])])) }
  }
  equal([mode, text(run(0, bytes(37), bytes(16)))], [mode, sealed])
  const [{ data }, end] = [blob(sealed), mode === 'CBC' ? 48 : 37]
  equal(run(1, { data: data.slice(0, end) }, { data: data.slice(end) }), bytes(37))
  if (mode.endsWith('CM')) await fails(() => run(1, { data: data.slice(0, end) }, bytes(16)), 17630001)
}
const wrap = crypto.createCipher('AES128-WRAP')
wrap.initSync(0, key, null)
equal(text(wrap.doFinalSync(bytes(24))), 'i3XaidgrmH5c+kLWJzO7MMzn04LxSJMPe+E6feN91to=')
const mac = crypto.createMac({ algName: 'CMAC', cipherName: 'AES128' })
mac.initSync(key)
mac.updateSync(blob('YWJj'))
equal(text(mac.doFinalSync()), 'ClSmpCXUhDjD+Lvgm/lEzA==')
const spec = { algName: 'HKDF', key: 'abc', salt: bytes(4).data, info: bytes(2).data, keySize: 40 }
equal(text(crypto.createKdf('HKDF|SHA3-256').generateSecretSync(spec)), 'UfkDsZHN08aePdkA4C1/iIxcz9hlrsi1UTyp6V9rwWREXepx9Y9rQw==')

=== a wrong name, key or vector is the app's error, and an algorithm that we lack is a gap
--- main
import crypto from '@ohos.security.cryptoFramework'
import { blob, text } from './Coding'
const key = crypto.createSymKeyGenerator('AES128').generateSymKeySync()
await fails(() => crypto.createMd('SHA-256'), 401)
await fails(() => crypto.createCipher('AES/CBC/PKCS5Padding'), 801)
await fails(() => crypto.createCipher('AES128|CBC|PKCS7').initSync(0, key, { iv: blob('YWJj') }), 401)
await fails(() => crypto.createSign('ECC|SHA256').initSync(crypto.createAsyKeyGenerator('X25519').generateKeyPairSync().priKey), 401)
await fails(() => crypto.createAsyKeyGenerator('ECC256').convertKeySync(blob('YWJj'), null), 17630001)
crypto.createKdf('SCRYPT')
--- steps
gap "createKdf(SCRYPT)"
