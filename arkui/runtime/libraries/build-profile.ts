/** Stands in for the `BuildProfile` that a build generates. The fields that a project adds to it are gaps. */
import { manifest } from '../host/manifest';

export const BUNDLE_NAME = manifest.app.bundleName;
export const BUNDLE_TYPE = 'app';
export const VERSION_CODE = manifest.app.versionCode;
export const VERSION_NAME = manifest.app.versionName;
export const HAR_VERSION = VERSION_NAME;
export const TARGET_NAME = 'default';
export const PRODUCT_NAME = 'default';
export const BUILD_MODE_NAME = 'debug';
export const DEBUG = true;
