import { taskpool } from '@kit.ArkTS';

@Concurrent
function addUpAll(): number {
  let sum = 0;
  for (let number = 0; number < 1200000; number++) sum += number; // twin: main-thread-work
  return sum;
}

@Entry
@Component
struct Work {
  @State sum: number = 0;
  @State rows: number[] = new Array<number>(60).fill(0).map((_: number, index: number) => index);

  addUp(): void {
    let sum = 0;
    for (let number = 0; number < 1200000; number++) sum += number; // bug: main-thread-work
    this.sum = sum;
  }

  build() {
    Scroll() {
      Column({ space: 12 }) {
        Text(`${this.sum}`)
        Button('Add up').onClick(() => this.addUp())
        Button('Add up elsewhere').onClick(async () => this.sum = await taskpool.execute(addUpAll) as number)
        Button('Pause').onClick(() => {
          const end = Date.now() + 200;
          while (Date.now() < end) {} // bug: main-thread-work
        })
        Button('Pause politely').onClick(() => setTimeout(() => this.sum++, 200)) // twin: main-thread-work
        Button('Refresh').onClick(() => this.rows = this.rows.slice())
        List() {
          ForEach(this.rows, (row: number) => {
            ListItem() { // bug: main-thread-work
              Text(`Song ${row}`)
            }
          }, () => `${Math.random()}`)
          ForEach(this.rows, (row: number) => {
            ListItem() { // twin: main-thread-work
              Text(`Album ${row}`)
            }
          }, (row: number) => `${row}`)
        }
        .height(60)
      }
      .width('100%')
      .padding(12)
    }
  }
}
