import { router } from '@kit.ArkUI';

@Entry
@Component
struct Missing {
  @State result: string = 'Ready';
  private icon: string = 'app_icon';
  private stack: NavPathStack = new NavPathStack();

  @Builder
  destination(name: string) {
    if (name === 'reviews') {
      NavDestination() {
        Text('Five stars')
      }
    }
  }

  build() {
    Scroll() {
      Column({ space: 12 }) {
        Text(this.result)
        Button('Profile').onClick(() => {
          router.pushUrl({ url: 'pages/Profil' }).catch(() => {}); // bug: dead-route
        })
        Button('About').onClick(() => {
          router.pushNamedRoute({ name: 'about' }, () => {}); // bug: dead-route
        })
        Button('Help').onClick(() => {
          router.pushUrl({ url: 'pages/Index' }).catch(() => {}); // twin: dead-route
        })
        Button('Start').onClick(() => {
          router.pushNamedRoute({ name: 'start' }, () => {}); // twin: dead-route
        })
        Navigation(this.stack) {
          Button('Details').onClick(() => this.stack.pushPathByName('detail', null)) // bug: dead-route
          Button('Reviews').onClick(() => this.stack.pushPathByName('reviews', null)) // twin: dead-route
        }
        .navDestination(this.destination)
        .mode(NavigationMode.Stack)
        .hideTitleBar(true)
        .height(160)
        Image($r(`app.media.${this.icon}_dark`)).width(40).height(40) // bug: missing-resource
        Image($r(`app.media.${this.icon}`)).width(40).height(40) // twin: missing-resource
        Button('Tips').onClick(() => {
          const resources = getContext(this).resourceManager;
          try {
            this.result = resources.getStringByNameSync('tip_1'); // twin: missing-resource
            this.result = resources.getStringByNameSync('tip_2'); // bug: missing-resource
          } catch (error) {
          }
        })
        Button('Manual').onClick(() => {
          const resources = getContext(this).resourceManager;
          resources.getRawFileContent('help.txt').catch(() => {}); // twin: missing-resource
          resources.getRawFileContent('manual.txt').catch(() => {}); // bug: missing-resource
        })
      }
      .width('100%')
      .padding(12)
    }
  }
}
