@Entry
@Component
struct Receipt {
  build() {
    Column({ space: 12 }) {
      Text('Receipt').height(900)
      Button('Print') // bug: clipped
    }
    .width('100%')
    .padding(12)
  }
}
