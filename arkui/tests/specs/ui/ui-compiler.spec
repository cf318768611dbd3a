What the UI compiler changes in a struct, beyond its UI statements. Compiled packages show both.

=== a component of V1 loses its accessors, and one of V2 keeps them
--- page
@ComponentV2 struct New {
  get total(): number { return 2 }
  build() { Text(`V2 ${this.total}`) }
}
@Entry @Component struct Index {
  get total(): number { return 1 }
  build() { Column() { Text(`V1 ${this.total}`); New() } }
}
--- steps
see "V1 undefined" "V2 2"

=== a method that UI code gives a state's object to writes to it unseen
--- page
class Score { points: number = 0 }
class Rules { static raise(score: Score) { score.points++ } }
@Entry @Component struct Index {
  @State score: Score = new Score()
  viaMethod() { Rules.raise(this.score) }
  build() {
    Column() {
      Text(`points ${this.score.points}`)
      Button('direct').onClick(() => Rules.raise(this.score))
      Button('copy').onClick(() => { const score = this.score; Rules.raise(score) })
      Button('method').onClick(() => this.viaMethod())
    }
  }
}
--- steps
tap direct
see "points 0"
tap copy
see "points 2"
tap method
see "points 3"
