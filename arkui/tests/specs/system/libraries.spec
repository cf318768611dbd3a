The built-in stand-ins for packages that are not installed.

--- module
{ requestPermissions: [{ name: 'ohos.permission.INTERNET' }] }

=== axios merges its settings, and runs interceptors around an adapter
--- main
import axios, { AxiosError } from '@ohos/axios'
const api = axios.create({ baseURL: 'https://example.com/v1/', headers: { 'X-App': 'shop' } })
api.defaults.adapter = async (config) => ({ status: 200, config, headers: {}, data: JSON.stringify([config.method, api.getUri(config), config.data, config.headers.get('x-app'), config.headers.order]) })
api.interceptors.request.use((config) => { config.headers.order += 'a'; return config })
api.interceptors.request.use((config) => { config.headers.order = 'b'; return config })
api.interceptors.response.use((response) => response.data)
equal(await api.post('/cart', { id: 1 }, { params: { q: 'a b', none: undefined } }), ['post', 'https://example.com/v1/cart?q=a%20b', '{"id":1}', 'shop', 'ba'])
const offline = await axios.get('https://example.com/').catch((error) => error)
equal([offline instanceof AxiosError, offline.code, offline.response.status], [true, 2300006, undefined])
--- steps
gap "@ohos/axios (no source in oh_modules; a built-in stand-in ran)"

=== axios is answered from an HTTP Archive, and refuses a bad status
--- device
{ har: { log: { entries: [
  { request: { method: 'GET', url: 'https://example.com/ok' }, response: { status: 200, headers: [], content: { text: '{"n":1}' } } },
  { request: { method: 'GET', url: 'https://example.com/gone' }, response: { status: 404, headers: [], content: { text: '{"why":"sold"}' } } },
] } } }
--- main
import axios from '@ohos/axios'
equal((await axios({ url: 'https://example.com/ok' })).data, { n: 1 })
const { code, response } = await axios.get('https://example.com/gone').catch((error) => error)
equal([code, response.status, response.data], ['ERR_BAD_REQUEST', 404, { why: 'sold' }])
--- steps
gap "a built-in stand-in ran"

=== dayjs reads, moves, compares and writes dates
--- main
import dayjs from 'dayjs'
const day = dayjs('2024-01-31 15:04:05')
equal(day.format(), '2024-01-31T15:04:05+08:00')
equal(day.format('YY年M月D日 ddd MMMM h:mm A [at]'), '24年1月31日 Wed January 3:04 PM at')
equal([day.add(1, 'month').date(), day.subtract(2, 'weeks').date(), day.daysInMonth(), day.day()], [29, 17, 31, 3])
equal([day.startOf('week').format('MM-DD HH'), day.endOf('month').format('DD HH:mm:ss.SSS')], ['01-28 00', '31 23:59:59.999'])
equal([day.diff('2023-11-01', 'month'), day.diff('2024-02-02', 'd'), day.isSame('2024-01-31', 'day'), day.isBefore(dayjs())], [2, -1, true, true])
equal([dayjs('2024-03-05').hour(), dayjs('soon').isValid(), dayjs.unix(60).valueOf()], [0, false, 60000])
--- steps
gap "dayjs (no source in oh_modules; a built-in stand-in ran)"
