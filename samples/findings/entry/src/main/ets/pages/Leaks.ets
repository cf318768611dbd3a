import { relationalStore } from '@kit.ArkData';
import { emitter } from '@kit.BasicServicesKit';
import { fileIo } from '@kit.CoreFileKit';
import { media } from '@kit.MediaKit';

const DATABASE: relationalStore.StoreConfig = { name: 'leaks.db', securityLevel: relationalStore.SecurityLevel.S1 };
let heartbeat: number | undefined = undefined;

@Entry
@Component
struct Leaks {
  private timer: number = -1;
  private player: media.AVPlayer | undefined = undefined;
  private listener: () => void = () => console.debug('heard');

  async aboutToAppear(): Promise<void> {
    setInterval(() => console.debug('tick'), 5000); // bug: leak
    this.timer = setInterval(() => console.debug('tock'), 5000); // twin: leak
    heartbeat = heartbeat ?? setInterval(() => console.debug('alive'), 5000); // twin: leak
    emitter.on('refresh', () => console.debug('refresh')); // bug: leak
    emitter.on('reload', this.listener); // twin: leak
    const path = getContext(this).filesDir + '/visits';
    fileIo.openSync(path, fileIo.OpenMode.CREATE); // bug: leak
    fileIo.closeSync(fileIo.openSync(path, fileIo.OpenMode.CREATE)); // twin: leak
    await media.createAVPlayer(); // bug: leak
    this.player = await media.createAVPlayer(); // twin: leak
  }

  aboutToDisappear(): void {
    clearInterval(this.timer);
    emitter.off('reload', this.listener);
    this.player?.release();
  }

  build() {
    Scroll() {
      Column({ space: 12 }) {
        Text('Left running')
        Button('Look up').onClick(async () => {
          const store = await relationalStore.getRdbStore(getContext(this), DATABASE);
          store.querySqlSync('SELECT 1').goToFirstRow(); // bug: leak
          store.querySqlSync('SELECT 2').close(); // twin: leak
        })
      }
      .width('100%')
      .padding(12)
    }
  }
}
