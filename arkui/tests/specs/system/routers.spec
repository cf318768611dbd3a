HMRouter and ZRouter, with no build plugin.

--- /oh-package.json5
{ dependencies: { '@hadss/hmrouter': '^1.0.0', '@hzw/zrouter': '^1.3.0' } }
--- ets/Urls.ets
export class Urls { static readonly HOME = 'home'; static readonly ORDER = 'order' }

=== HMRouter opens pages with parameters, results, lifecycles and services, although only its bytecode is installed
--- /oh_modules/@hadss/hmrouter/oh-package.json5
{ name: '@hadss/hmrouter', main: 'Index.js' }
--- /oh_modules/@hadss/hmrouter/Index.js
throw new Error('the route map was never generated');
--- page
import { HMNavigation, HMDefaultGlobalAnimator } from '@hadss/hmrouter'
@Entry @Component struct Index {
  build() {
    Column() {
      HMNavigation({ navigationId: 'main', homePageUrl: 'home', options: { standardAnimator: HMDefaultGlobalAnimator.STANDARD_ANIMATOR } })
    }
  }
}
--- ets/Home.ets
import { HMRouter, HMRouterMgr } from '@hadss/hmrouter'
import { Urls } from './Urls'
@HMRouter({ pageUrl: Urls.HOME }) @Component export struct Home {
  @State result: string = 'none'
  build() {
    Column() {
      Text(this.result)
      Button('Open').onClick(() => HMRouterMgr.push({ pageUrl: 'order?id=7', param: 'tea' }, {
        onResult: (back) => this.result = `${back.result} from ${back.srcPageInfo.name}`
      }))
      Button('Ask').onClick(() => HMRouterMgr.to('question').pushAsync())
      Button('Lose').onClick(() => HMRouterMgr.push({ pageUrl: 'nowhere' }, { onLost: () => console.info('lost') }))
      Button('Add').onClick(() => console.info(`${HMRouterMgr.request('sum', 2, 3).data} ${HMRouterMgr.getService('tools').add(1, 1)}`))
    }
  }
}
--- ets/Order.ets
import { HMLifecycle, HMParamType, HMRouter, HMRouterMgr, HMService, HMServiceProvider } from '@hadss/hmrouter'
import { Urls } from './Urls'
console.info('loaded')
@HMRouter({ pageUrl: Urls.ORDER, lifecycle: 'twice' }) @Component export struct Order {
  label: string = `${HMRouterMgr.getCurrentParam()} ${HMRouterMgr.getCurrentParam(HMParamType.urlParam).get('id')}`
  aboutToAppear() { HMRouterMgr.getCurrentLifecycleOwner().addObserver('onHidden', () => console.info('observed')) }
  build() { Button(this.label).onClick(() => HMRouterMgr.pop({ param: 'paid' })) }
}
@HMRouter({ pageUrl: 'question', dialog: true }) @Component export default struct Question { build() { Text('Sure?') } }
@HMLifecycle({ lifecycleName: 'twice' }) export class Twice {
  presses = 0
  onPrepare() { console.info('prepare') }
  onShown(context) { console.info(`shown ${context.navContext.pathInfo.name}`) }
  onBackPressed() { return ++this.presses < 2 }
}
@HMServiceProvider({ serviceName: 'tools' }) export class Tools {
  @HMService({ serviceName: 'sum' }) add(a: number, b: number) { return a + b }
}
--- steps
gap "@hadss/hmrouter (needs its build plugin; a built-in stand-in ran)"
logs
tap Open
logs loaded prepare "shown order"
tap "tea 7"
logs observed
see "paid from order"
tap Open
back
see "tea 7"
back
see "undefined from order"
tap Lose
log lost
failure "route nowhere"
tap Add
log "5 2"
tap Ask
see Sure? Open

=== HMRouter asks its interceptors by priority, and waits for one that is asynchronous
--- page
import { HMNavigation, HMRouterMgr } from '@hadss/hmrouter'
@Entry @Component struct Index {
  build() { HMNavigation({ navigationId: 'main' }) { Button('Open').onClick(() => HMRouterMgr.push({ pageUrl: 'order' })) } }
}
--- ets/Pages.ets
import { HMInterceptor, HMInterceptorAction, HMRouter, HMRouterMgr } from '@hadss/hmrouter'
let isKnown = false
@HMRouter({ pageUrl: 'order', interceptors: ['guard'] }) @Component export struct Order { build() { Text('Order') } }
@HMRouter({ pageUrl: 'login' }) @Component export struct Login {
  build() { Button('Sign in').onClick(() => { isKnown = true; HMRouterMgr.replace({ pageUrl: 'order' }) }) }
}
@HMInterceptor({ interceptorName: 'guard' }) export class Guard {
  handle() {
    if (isKnown) return HMInterceptorAction.DO_NEXT
    HMRouterMgr.push({ pageUrl: 'login', skipAllInterceptor: true })
    return HMInterceptorAction.DO_REJECT
  }
}
@HMInterceptor({ interceptorName: 'log', global: true, priority: 10 }) export class Log {
  async intercept(chain) {
    await null
    const { type, srcName, targetName } = chain.getRouterInfo()
    console.info(`${type} ${srcName} ${targetName}`)
    await chain.onContinue()
  }
}
--- steps
allow gap
tap Open
tap "Sign in"
see Order
back
see Open
logs "push HMNavBar order" "replace login order" "pop order HMNavBar"

=== ZRouter opens pages with and without a template, and redirects to a sign-in
--- page
import { ZRouter } from '@hzw/zrouter'
@Entry @Component struct Index {
  aboutToAppear() {
    ZRouter.setGlobalInterceptor({
      onNavigateBefore: async (move) => { if (move.name === 'closed') move.block(); return move },
      onNavigate: (info) => {
        if (info.isNeedLogin && !AppStorage.get('user')) ZRouter.redirectForResult2('Login', info.param, (result) => result.data)
      }
    })
  }
  build() {
    Navigation(ZRouter.getNavStack()) {
      Button('Order').onClick(() => ZRouter.getInstance().withParam('item', 'tea').push('order'))
      Button('Ask').onClick(() => ZRouter.getInstance().setPopListener((it) => console.info(`${it.data} ${it.from}`)).push('ask'))
      Button('Closed').onClick(() => ZRouter.push('closed'))
      Button('Greet').onClick(() => console.info(ZRouter.getService('greeter').greet()))
    }.mode(NavigationMode.Stack)
  }
}
--- ets/Pages.ets
import { LifecycleState, Route, Service, ZRouter } from '@hzw/zrouter'
import { Urls } from './Urls'
@Route({ name: Urls.ORDER, needLogin: true, useTemplate: true, title: 'Your order' }) @Component export struct Order {
  item: string = ZRouter.getInstance().getParamByKey('item')
  build() { Text(this.item) }
}
@Route() @Component export struct Login {
  build() { NavDestination() { Button('Sign in').onClick(() => { AppStorage.setOrCreate('user', 'a'); ZRouter.finishWithResult(true) }) } }
}
@Route({ name: 'ask', useTemplate: true }) @Component export struct Ask {
  aboutToAppear() { ZRouter.addLifecycleObserver((state) => state === LifecycleState.ON_BACK_PRESS) }
  build() { Button('Yes').onClick(() => ZRouter.getInstance().popWithResult('yes')) }
}
@Route({ name: 'closed', useTemplate: true }) @Component export struct Closed { build() { Text('Never') } }
@Service({ name: 'greeter' }) export class Greeter { greet() { return 'hello' } }
--- steps
gap "@hzw/zrouter (needs its build plugin"
tap Closed
absent Never
tap Greet
tap Ask
back
tap Yes
logs hello "yes ask"
tap Order
tap "Sign in"
see "Your order" tea
