@Entry
@Component
struct Access {
  @State count: number = 0;

  build() {
    Scroll() {
      Column({ space: 12 }) {
        Row({ space: 12 }) {
          Image($r('app.media.app_icon')).width(48).height(48).onClick(() => this.count++) // bug: no-label
          Image($r('app.media.app_icon')).width(48).height(48).onClick(() => this.count++) // twin: no-label
            .accessibilityText('Share')
          Button() { // bug: no-label
            SymbolGlyph($r('sys.symbol.plus')).fontColor([Color.White])
          }
          .width(48).height(48).onClick(() => this.count++)
          Button() { // twin: no-label
            Text('Add').fontColor(Color.White).maxFontScale(1)
          }
          .width(48).height(48).onClick(() => this.count++)
        }
        Row() {
          Toggle({ type: ToggleType.Switch }) // bug: no-label
          Image($r('app.media.app_icon')).width(24).height(24)
        }
        Row() {
          Text('Alerts')
          Toggle({ type: ToggleType.Switch }) // twin: no-label
        }
        Row({ space: 24 }) {
          Button('+').width(24).height(24).padding(0).onClick(() => this.count++) // bug: small-target
          Button('-').width(40).height(40).padding(0).onClick(() => this.count--) // twin: small-target
          Image($r('app.media.app_icon')).width(16).height(16).accessibilityText('Info') // bug: small-target
            .onClick(() => this.count++)
          Image($r('app.media.app_icon')).width(16).height(16).accessibilityText('Hint') // twin: small-target
            .responseRegion({ x: -16, y: -16, width: 48, height: 48 })
            .onClick(() => this.count++)
        }
        Text('Reset').fontSize(12).onClick(() => this.count = 0) // bug: small-target
        Text('Undo').fontSize(12).padding(14).onClick(() => this.count = 0) // twin: small-target
        Text('Sold out').fontColor('#CCCCCC') // bug: low-contrast
        Text('In stock').fontColor('#595959') // twin: low-contrast
        Column() {
          Text('Night offer') // bug: low-contrast
          Text('Day offer').fontColor(Color.White) // twin: low-contrast
        }
        .backgroundColor('#202040')
        Button('Order').backgroundColor('#FFD54F') // bug: low-contrast
        Button('Ordered').backgroundColor('#FFD54F').enabled(false) // twin: low-contrast
      }
      .width('100%')
      .padding(12)
    }
  }
}
