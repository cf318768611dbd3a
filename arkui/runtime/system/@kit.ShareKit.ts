/** The vendor's share panel, as a prompt. What is shared goes nowhere. */
import { Emitter, emit } from '../core/emitter';
import { businessError, makeAsynchronous, parameterError } from '../host/errors';
import { buildEnum } from '../host/facts';
import { openEnded } from '../host/gap';
import { askToConfirm, say } from './ability/ask';

interface SharedRecord {
  title?: string;
  content?: string;
  uri?: string;
}

const MOST_RECORDS = 500;

class SharedData {
  private readonly _records: SharedRecord[] = [];

  constructor(record: SharedRecord) {
    this.addRecord(record);
  }

  addRecord(record: SharedRecord): void {
    if (typeof record !== 'object' || record === null) throw parameterError('A record must be an object.');
    if (this._records.length >= MOST_RECORDS)
      throw businessError(1003700001, 'The number of records exceeds the maximum.');
    this._records.push(record);
  }

  getRecords(): SharedRecord[] {
    return [...this._records];
  }
}

class ShareController extends Emitter {
  constructor(private readonly _data: SharedData) {
    super();
  }

  /** It answers once the panel is up. */
  show(): void {
    const message = this._data.getRecords()[0].title;
    void askToConfirm(say('分享', 'Share'), message, say('华为分享', 'Huawei Share')).then((shared) => {
      if (shared) emit(this, 'shareCompleted', { targetAbilityInfo: { name: 'SystemShare_HarmonyShare' } });
      emit(this, 'dismiss');
    });
  }
}
makeAsynchronous(ShareController, 'show');

export const systemShare = openEnded(
  {
    SharedData,
    ShareController,
    SharePreviewMode: buildEnum('DEFAULT DETAIL'),
    SelectionMode: buildEnum('SINGLE BATCH'),
    ShareAbilityType: buildEnum('COPY_TO_PASTEBOARD SAVE_TO_MEDIA_ASSET SAVE_AS_FILE PRINT SAVE_TO_SUPERHUB'),
  },
  '@kit.ShareKit.systemShare',
);
