@Entry
@Component
struct Cuts {
  build() {
    Scroll() {
      Column({ space: 12 }) {
        Text('Your parcel has left the depot').width(120).maxLines(1) // bug: clipped
        Text('Your parcel has left the depot').width(120).maxLines(1) // twin: clipped
          .textOverflow({ overflow: TextOverflow.Ellipsis })
        Button($r('app.string.renew')).width(100) // bug: clipped
        Button($r('app.string.renew')) // twin: clipped
        Text('Opening hours').width(130).height(20) // bug: clipped
        Text('Opening hours').width(130).height(20).maxFontScale(1) // twin: clipped
        Row() {
          Text('Size').width(270)
          Button('Edit').width(90) // bug: clipped
        }
        .width('100%')
        Scroll() {
          Row() {
            Text('Colour').width(370)
            Button('Pick').width(90) // twin: clipped
          }
        }
        .scrollable(ScrollDirection.Horizontal)
      }
      .width('100%')
      .padding(12)
    }
  }
}
