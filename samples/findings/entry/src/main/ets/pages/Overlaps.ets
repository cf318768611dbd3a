@Entry
@Component
struct Overlaps {
  build() {
    Scroll() {
      Column({ space: 12 }) {
        Row() {
          Button('Pay').width(110)
          Button('Wait').width(110).margin({ left: -50 }) // bug: overlap
        }
        Row({ space: 8 }) {
          Button('Send').width(110)
          Button('Hold').width(110) // twin: overlap
        }
        Stack({ alignContent: Alignment.Start }) {
          Text('Total to pay')
          Text('128.00').position({ x: 30, y: 0 }) // bug: overlap
        }
        .width('100%')
        Stack({ alignContent: Alignment.TopEnd }) {
          Button('Inbox').width(120)
          Text('12').fontSize(10).fontColor(Color.White).backgroundColor('#B00020').padding(2) // twin: overlap
        }
        Stack({ alignContent: Alignment.End }) {
          TextInput({ placeholder: 'Code' })
          Button('Get') // twin: overlap
        }
        Stack({ alignContent: Alignment.End }) {
          Button('Yes').width(170).position({ x: 0, y: 0 }) // bug: overlap
          Button('No').width(170)
        }
        .width('100%')
        .height(40)
      }
      .width('100%')
      .padding(12)
    }
  }
}
