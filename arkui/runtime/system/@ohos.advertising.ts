/** Advertisements, which never load: they come from the vendor's server. */
import { soon } from '../host/errors';

interface LoadListener {
  onAdLoadFailure?(code: number, message: string): void;
}

export class AdLoader {
  loadAd(_request: unknown, _options: unknown, listener: LoadListener): void {
    soon(() => listener.onAdLoadFailure?.(21800003, 'Failed to load the ad request.'));
  }

  loadAdWithMultiSlots(requests: unknown, options: unknown, listener: LoadListener): void {
    this.loadAd(requests, options, listener);
  }
}
