/** The device's screen and settings, as this app sees them. */

export interface Profile {
  /** In pixels, as the screen is now turned. */
  width: number;
  height: number;
  /** Pixels per vp. */
  density: number;
  locale: string;
  /** The app's own choice of colour mode, or else the system's. */
  dark: boolean;
  /** How much larger than usual text is, in an app that follows the system's font size. */
  fontScale: number;
  apiLevel: number;
  /** Quarter turns, 0 to 3. */
  rotation: number;
  deviceType: 'phone' | 'tablet';
}

function read(): Profile {
  return JSON.parse(__host.profile()) as Profile;
}

/** Updated in place. */
export const profile: Readonly<Profile> = read();

/** The settings without the app's own choices. */
export let systemProfile: Readonly<Profile> = { ...profile };

const chosen: { dark?: boolean; locale?: string } = {};
const listeners = new Set<(before: Readonly<Profile>) => void>();

/** Calls `listener` after the rotation, colour mode or locale has changed. Returns the function that cancels. */
export function onProfileChange(listener: (before: Readonly<Profile>) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Takes up the device's current settings. */
export function refreshProfile(): void {
  const before = { ...profile };
  systemProfile = read();
  Object.assign(profile, systemProfile, {
    dark: chosen.dark ?? systemProfile.dark,
    locale: chosen.locale ?? systemProfile.locale,
  });
  if (JSON.stringify(before) === JSON.stringify(profile)) return;
  __host.showProfile(profile.dark);
  for (const listener of [...listeners]) listener(before);
}

/** Sets the app's own colour mode or language. `undefined` follows the system again. */
export function choose(choice: { dark?: boolean | undefined; locale?: string | undefined }): void {
  Object.assign(chosen, choice);
  refreshProfile();
}

const CAMERA_HOLE_VP = 24;

/** What the screen lacks, in pixels: the hole for a phone's front camera, in the middle of the status bar. */
export function cutouts(): object[] {
  if (profile.deviceType === 'tablet') return [];
  const size = Math.round(CAMERA_HOLE_VP * profile.density);
  return [{ left: Math.round((profile.width - size) / 2), top: Math.round(size / 3), width: size, height: size }];
}
