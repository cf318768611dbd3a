=== a reusable component is recycled, and comes back with its state and the new parameters
--- page
@Reusable @Component struct Card {
  @State stale: string = ''
  @Prop fresh: string = ''
  aboutToAppear() { console.info('appear') }
  aboutToReuse(params) { console.info(`reuse ${params.stale}`) }
  aboutToRecycle() { console.info('recycle') }
  aboutToDisappear() { console.info('disappear') }
  build() { Text(`${this.stale} ${this.fresh}`) }
}
@Component struct Holder {
  @Prop turn: number
  build() {
    Column() {
      if (this.turn === 0) { Card({ stale: 'a', fresh: 'a' }) }
      else if (this.turn === 1) { Card({ stale: 'b', fresh: 'b' }) }
      else { Card({ stale: 'c', fresh: 'c' }).reuseId('other') }
    }
  }
}
@Entry @Component struct Index {
  @State turn: number = 0
  build() { Column() { Button('Next').onClick(() => this.turn++); if (this.turn < 3) { Holder({ turn: this.turn }) } } }
}
--- steps
tap Next
see "a b"
logs appear recycle "reuse b"
tap Next
see "c c"
logs recycle appear
tap Next
logs disappear disappear

=== in V2 its state is reset
--- page
@ReusableV2 @ComponentV2 struct Card {
  @Param label: string = ''
  @Local taps: number = 0
  aboutToReuse() { console.info(`reuse ${this.label}`) }
  build() { Button(`${this.label} ${this.taps}`).onClick(() => this.taps++) }
}
@Entry @ComponentV2 struct Index {
  @Local isFirst: boolean = true
  build() { Column() { Button('Next').onClick(() => this.isFirst = false); if (this.isFirst) { Card({ label: 'a' }) } else { Card({ label: 'b' }) } } }
}
--- steps
tap "a 0"
tap Next
logs "reuse b"
tap "b 0"
see "b 1"
