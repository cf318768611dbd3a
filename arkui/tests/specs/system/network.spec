--- module
{ requestPermissions: [{ name: 'ohos.permission.INTERNET' }, { name: 'ohos.permission.GET_NETWORK_INFO' }] }

=== without the permission
--- module
{}
--- main
import { connection, http } from '@kit.NetworkKit'
await fails(() => http.createHttp().request('https://example.com/'), 201)
await fails(() => connection.hasDefaultNetSync(), 201)
await fails(() => connection.getDefaultNet(), 201)

=== a missing package may have asked for the permission to see the network
--- module
{}
--- main
import { connection } from '@kit.NetworkKit'
import '@acme/tools'
equal(connection.hasDefaultNetSync(), false)

=== offline
--- main
import { connection, http } from '@kit.NetworkKit'
import { rcp } from '@kit.RemoteCommunicationKit'
equal(connection.hasDefaultNetSync(), false)
await fails(() => http.createHttp().request('https://example.com/'), 2300006)
await fails(() => rcp.createSession().get('https://example.com/'), 1007900006)

=== from an HTTP Archive
--- device
{ har: { log: { entries: [
  { request: { method: 'GET', url: 'https://example.com/list?page=1' }, response: { status: 200, content: { text: '["一"]' } } },
  { request: { method: 'GET', url: 'https://example.com/list?page=2' }, response: { status: 404, content: { text: 'eA==', encoding: 'base64' } } },
] } } }
--- main
import { connection, http } from '@kit.NetworkKit'
import { request } from '@kit.BasicServicesKit'
import fs from '@ohos.file.fs'
const get = (options) => http.createHttp().request('https://example.com/list', options)
equal(connection.hasDefaultNetSync(), true)
equal((await get({ extraData: { page: 1 }, expectDataType: http.HttpDataType.OBJECT })).result, ['一'])
const { responseCode, result } = await get({ extraData: 'page=2' })
equal([responseCode, result], [404, 'x'])
await fails(() => get({ method: http.RequestMethod.POST }), 2300006)
const task = await request.downloadFile(context, { url: 'https://example.com/list' })
await new Promise((done) => task.on('complete', done))
equal(fs.readTextSync(`${context.cacheDir}/list`), '["一"]')
--- steps
gap "no recorded answer to POST https://example.com/list"

=== each failure has a phone's code
--- device
{ synthetic: true }
--- page
import { connection, http } from '@kit.NetworkKit'
@Entry @Component struct Index {
  aboutToAppear() {
    const watched = connection.createNetConnection()
    watched.register(() => {})
    watched.on('netLost', () => console.info('lost'))
  }
  build() {
    Button('Ask').onClick(() => {
      http.createHttp().request('https://example.com/a?token=1', { readTimeout: 8000 }).then(
        (answer) => console.info(`status ${answer.responseCode} ${answer.result.toString().charAt(0)}`),
        (error) => console.info(`code ${error.code}`))
    })
  }
}
--- steps
tap Ask
logs "status 200 {"
request "synthetic - data GET https://example.com/a"
network unauthorized
tap Ask
logs "status 401 {"
network server-error
tap Ask
logs "status 500 <"
network not-json
tap Ask
logs "status 200 <"
network timeout
tap Ask
wait 8000
logs "code 2300028"
network offline
tap Ask
logs lost "code 2300006"
no failure

=== a crash is true after a failure, and suspect after an invented answer
--- device
{ synthetic: true }
--- page
import { http } from '@kit.NetworkKit'
interface Story { tags: string[] }
@Entry @Component struct Index {
  build() {
    Button('Ask').onClick(() => {
      http.createHttp().request('https://example.com/story', (error, answer) => {
        const story = JSON.parse(answer.result as string) as Story
        console.info(story.tags.find((tag) => tag.length > 99)!.trim())
      })
    })
  }
}
--- steps
tap Ask
suspect "of the invented answer to GET https://example.com/story"
network not-json
launch
tap Ask
crash "of injected: not-json GET https://example.com/story"

=== the same holds for an answer that an installed client fetched from a promise's callback
--- device
{ synthetic: true }
--- /oh_modules/client/oh-package.json5
{ name: 'client', main: 'index.js' }
--- /oh_modules/client/index.js
import { send } from './lib/send.js'
export default { create: () => ({ get: (url) => Promise.resolve(url).then(send) }) }
--- /oh_modules/client/lib/send.js
import http from '@ohos.net.http'
export const send = (url) => http.createHttp().request(url).then((answer) => ({ data: answer.result }))
--- page
import client from 'client'
const server = client.create()
@Entry @Component struct Index {
  friend?: string
  build() { Column() {
    Button('Ask').onClick(async () => {
      const answer = await server.get('https://example.com/story')
      setTimeout(() => console.info(answer.data.absent.trim()))
    })
    Button('Own').onClick(() => console.info(this.friend!.trim()))
  } }
}
--- steps
tap Ask
suspect "of the invented answer to GET https://example.com/story"
network not-json
launch
tap Ask
crash "of injected: not-json GET https://example.com/story"
launch
tap Own
crash "Cannot read property trim of undefined"

=== a picture, a download and a socket are invented
--- device
{ synthetic: true }
--- page
@Entry @Component struct Index {
  build() { Image('https://example.com/face.jpg').width(50).height(50).onComplete(() => console.info('shown')) }
}
--- main
import { webSocket } from '@kit.NetworkKit'
import { request } from '@kit.BasicServicesKit'
import fs from '@ohos.file.fs'
const task = await request.downloadFile(context, { url: 'https://example.com/cover.png' })
await new Promise((done) => task.on('complete', done))
equal(fs.statSync(`${context.cacheDir}/cover.png`).size > 0, true)
const socket = webSocket.createWebSocket()
const message = new Promise((done) => socket.on('message', (error, text) => done(text)))
await socket.connect('wss://example.com/room')
equal(typeof (await message), 'string')
--- steps
log shown

=== an address without a host is refused, and an endless reader is slowed down
--- device
{ synthetic: true }
--- main
import { http } from '@kit.NetworkKit'
for (const url of ['', '/list', 'http://:80/list', 'https://']) await fails(() => http.createHttp().request(url), 2300003)
const times = []
for (let turn = 0; turn < 58; turn++) {
  const start = Date.now()
  await http.createHttp().request(`example.com/items/${turn}`)
  times.push(Date.now() - start)
}
equal([times[45] < 100, times[57] > 900], [true, true])
