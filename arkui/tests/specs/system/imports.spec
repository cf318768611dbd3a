=== libraries in oh_modules, in ArkTS and in CommonJS
--- /oh_modules/@team/ui/oh-package.json5
{ name: '@team/ui', main: 'Index.ets' }
--- /oh_modules/@team/ui/Index.ets
import twice from 'twice'
export const four: number = twice(2)
--- /oh_modules/twice/package.json
{ "main": "lib/main.js" }
--- /oh_modules/twice/lib/main.js
module.exports = (n) => n * require('./factor.json').factor
--- /oh_modules/twice/lib/factor.json
{ "factor": 2 }
--- main
import { four } from '@team/ui'
equal(four, 4)

=== a local module, its deep paths, the compiler's spellings and dynamic imports
--- /entry/oh-package.json5
{ dependencies: { utils: 'file:../common/utils' } }
--- /common/utils/oh-package.json5
{ main: 'Index.ets' }
--- /common/utils/Index.ets
export { deep as top } from './src/main/ets/Deep'
--- /common/utils/src/main/ets/Deep.ets
export const deep = {}
--- ets/Own.ets
export default 5
--- main
import { top } from 'utils'
import { deep } from 'utils/src/main/ets/Deep'
import own from '@bundle:com.example.spec/entry/ets/Own'
import display from '@ohos:display'
equal([top === deep, own, display.isFoldable(), (await import('./own')).default], [true, 5, false, 5])

=== stand-ins replace a system module, also through its kit, and a package
--- /stand-ins/@ohos.sensor.ts
export default { on: (_id: number, listener: (data: object) => void) => listener({ x: 9 }) }
--- /stand-ins/@ohos/axios.ets
export default { get: async (url: string) => ({ data: url }) }
--- main
import { sensor } from '@kit.SensorServiceKit'
import axios from '@ohos/axios'
sensor.on(1, (data) => console.info(`x ${data.x}`))
equal(await axios.get('/a'), { data: '/a' })
--- steps
logs "x 9"

=== a module's name leads into its source roots, and the build's profile exists
--- /entry/build-profile.json5
{ targets: [{ name: 'default', source: { sourceRoots: ['./src/free'] } }] }
--- /entry/src/free/Edition.ets
export const edition = 'free'
--- ets/Shared.ets
export const shared = 1
--- main
import { edition } from 'entry/Edition'
import { shared } from 'entry/ets/Shared'
import BuildProfile from 'BuildProfile'
import { DEBUG } from '../../../BuildProfile'
equal([edition, shared, BuildProfile.BUNDLE_NAME, DEBUG], ['free', 1, context.abilityInfo.bundleName, true])
