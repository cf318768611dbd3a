/** What players and recorders share: a state, calls that are legal only in some states, and events for each change. */
import { Emitter, emit } from '../../core/emitter';
import { raw } from '../../core/observed';
import { businessError, soon } from '../../host/errors';
import { hold, letGo } from '../../host/handles';

export class Machine<State> extends Emitter {
  constructor(
    public state: State,
    private readonly _released: State,
  ) {
    super();
    hold(this, 'players');
  }

  protected override _keepsListeners(): boolean {
    return false;
  }

  /** Listeners hear of it in a later task, as they do from the media service. */
  protected _tell(type: string, ...args: unknown[]): void {
    soon(() => emit(this, type, ...args));
  }

  protected _enter(state: State): void {
    this.state = state;
    if (state === this._released) letGo(raw(this));
    this._tell('stateChange', state, 1);
  }

  protected _refusal(): Error {
    return businessError(5400102, `Operate Not Permit: the current state is ${this.state}.`);
  }

  /** Repeating the call that led to the present state changes nothing. */
  protected _move(from: readonly State[], to: State): void {
    if (this.state === to) return;
    if (!from.includes(this.state)) throw this._refusal();
    this._enter(to);
  }
}
