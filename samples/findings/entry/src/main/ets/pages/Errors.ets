import { fileIo } from '@kit.CoreFileKit';

interface Item {
  price: number;
}

interface Shelf {
  items: Item[];
}

@Entry
@Component
struct Errors {
  @State result: string = 'Ready';
  private items: Item[] = [];

  firstPrice(): void {
    try {
      this.result = `${this.items[0].price}`; // bug: swallowed-error
    } catch (error) {
    }
  }

  load(): void {
    Promise.resolve(JSON.parse('{}') as Shelf)
      .then((shelf) => this.result = `${shelf.items.length}`) // bug: swallowed-error
      .catch((error: Error) => console.error(error.message));
  }

  async pad(): Promise<void> {
    try {
      await Promise.resolve();
      this.result = '-'.repeat(this.items.length - 1); // bug: swallowed-error
    } catch (error) {
      this.result = '';
    }
  }

  parse(): void {
    try {
      this.items = JSON.parse('not JSON') as Item[]; // twin: swallowed-error
    } catch (error) {
      this.result = 'That is no list';
    }
  }

  checkedPrice(): void {
    try {
      if (this.items.length === 0) {
        throw new TypeError('there is no item'); // twin: swallowed-error
      }
    } catch (error) {
      this.result = 'Nothing to price';
    }
  }

  read(): void {
    try {
      this.result = fileIo.readTextSync(getContext(this).filesDir + '/none'); // twin: swallowed-error
    } catch (error) {
      this.result = 'No file yet';
    }
  }

  build() {
    Scroll() {
      Column({ space: 12 }) {
        Text(this.result)
        Button('First price').onClick(() => this.firstPrice())
        Button('Load').onClick(() => this.load())
        Button('Pad').onClick(() => this.pad())
        Button('Parse').onClick(() => this.parse())
        Button('Checked price').onClick(() => this.checkedPrice())
        Button('Read').onClick(() => this.read())
        Button('Sync').onClick(async () => {
          throw new Error('the server is busy'); // bug: unhandled-rejection
        })
        Button('Give up').onClick(() => {
          Promise.reject('no reason'); // bug: unhandled-rejection
        })
        Button('Delete file').onClick(() => {
          fileIo.unlink(getContext(this).filesDir + '/none'); // bug: unhandled-rejection
        })
        Button('Safe sync').onClick(() => {
          Promise.reject(new Error('busy')).catch(() => this.result = 'Try later'); // twin: unhandled-rejection
        })
        Button('Patient sync').onClick(() => {
          const pending = Promise.reject('busy'); // twin: unhandled-rejection
          setTimeout(() => pending.catch(() => this.result = 'Try later'), 100);
        })
        Button('Safe delete').onClick(() => {
          fileIo.unlink(getContext(this).filesDir + '/none', () => this.result = 'Gone'); // twin: unhandled-rejection
        })
      }
      .width('100%')
      .padding(12)
    }
  }
}
