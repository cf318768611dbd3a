--- ets/EntryAbility.ets
import { UIAbility } from '@kit.AbilityKit'
export default class EntryAbility extends UIAbility {
  onCreate() { console.info('create') }
  onWindowStageCreate(stage) {
    console.info('stage')
    stage.loadContent('pages/Index', (err) => console.info(`loaded ${err.code}`))
  }
  onForeground() { console.info('foreground') }
  onBackground() { console.info('background') }
  onNewWant() { console.info('new want') }
  onConfigurationUpdate(config) { console.info(`colour mode ${config.colorMode}`) }
}

=== start-up, the home key and a second launch
--- steps
logs create stage foreground "loaded 0"
home
launch
logs background "new want" foreground

=== a change of colour mode reaches the ability
--- steps
dark true
log "colour mode 0"

=== a second ability gives its result back
--- module
{ srcEntry: './ets/Stage.ets', abilities: [
  { name: 'EntryAbility', srcEntry: './ets/EntryAbility.ets' }, { name: 'Second', srcEntry: './ets/Second.ets' }] }
--- ets/Stage.ets
import { AbilityStage } from '@kit.AbilityKit'
export default class Stage extends AbilityStage { onCreate() { console.info('module') } }
--- ets/Second.ets
import { UIAbility } from '@kit.AbilityKit'
export default class Second extends UIAbility {
  onCreate(want) { console.info(`asked ${want.parameters.n}`) }
  onWindowStageCreate(stage) { stage.loadContent('pages/Two') }
  onDestroy() { console.info('second ends') }
}
--- ets/pages/Two.ets
@Entry @Component struct Two {
  build() { Button('Done').onClick(() => getContext(this).terminateSelfWithResult({ resultCode: 7 })) }
}
--- page
@Entry @Component struct Index {
  @State result: string = 'none'
  ask(abilityName: string) {
    getContext(this).startAbilityForResult({ bundleName: 'com.example.spec', abilityName, parameters: { n: 3 } })
      .then(({ resultCode }) => this.result = `result ${resultCode}`, ({ code }) => this.result = `error ${code}`)
  }
  build() {
    Column() {
      Text(this.result)
      Button('Ask').onClick(() => this.ask('Second'))
      Button('Wrong').onClick(() => this.ask('Third'))
    }
  }
}
--- steps
log module create
tap Ask
texts Done
tap Done
see "result 7"
log "asked 3" background "second ends"
tap Wrong
see "error 16000001"

=== start-up tasks end before the ability is created
--- module
{ appStartup: '$profile:startup' }
--- resources/base/profile/startup.json
{ "startupTasks": [{ "name": "B", "srcEntry": "./ets/B.ets", "dependencies": ["A"] },
  { "name": "A", "srcEntry": "./ets/A.ets", "excludeFromAutoStart": true }] }
--- ets/A.ets
import { StartupTask } from '@kit.AbilityKit'
@Sendable export default class A extends StartupTask { init() { return new Promise((done) => setTimeout(done, 20, 'slow')) } }
--- ets/B.ets
import { StartupTask } from '@kit.AbilityKit'
export default class B extends StartupTask {
  onDependencyCompleted(name, result) { console.info(`${name} was ${result}`) }
  async init() { console.info('B') }
}
--- steps
log "A was slow" B create

=== an app turns the screen only for as long as it runs
--- page
import { display, window } from '@kit.ArkUI'
@Entry @Component struct Index {
  build() {
    Button(`turns ${display.getDefaultDisplaySync().rotation}`).onClick(async () => {
      await (await window.getLastWindow(getContext(this))).setPreferredOrientation(window.Orientation.LANDSCAPE)
      console.info(`${display.getDefaultDisplaySync().width} wide`)
    })
  }
}
--- steps
tap "turns 0"
log "2720 wide"
restart
see "turns 0"
