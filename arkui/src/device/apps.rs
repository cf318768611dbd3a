//! Installing apps, and clearing what they have stored.

use std::path::PathBuf;
use std::sync::Arc;

use super::sandbox::Sandbox;
use super::{Device, DeviceError};
use crate::blame::{Blame, SharedBlame};
use crate::native::Settings;
use crate::package::Package;
use crate::{AppInfo, InstallError, START_TIME_MS, Want, lock};

const FIRST_UID: u32 = 20_020_040;

pub(super) struct App {
    pub(super) info: AppInfo,
    pub(super) package: Arc<Package>,
    pub(super) sandbox: Sandbox,
    pub(super) settings: Settings,
    pub(super) blame: SharedBlame,
    /// Since its data was last cleared. Each launch draws other random numbers, or its ids would collide.
    pub(super) launches: u64,
}

impl App {
    fn module_names(&self) -> impl Iterator<Item = &str> {
        self.info.modules.iter().filter(|module| module.kind != "har").map(|module| module.name.as_str())
    }

    fn empty(&self, folders: &[String]) -> Result<(), DeviceError> {
        let emptied = folders.iter().try_for_each(|folder| self.sandbox.empty(folder));
        emptied
            .and_then(|()| self.sandbox.prepare(self.module_names()))
            .map_err(|error| DeviceError::file(self.sandbox.root(), error))
    }
}

impl AppInfo {
    /// Fills in the module, and the ability if the want names none.
    pub(crate) fn complete(&self, want: &Want) -> Result<Want, DeviceError> {
        let modules =
            self.modules.iter().filter(|m| want.module.as_ref().is_none_or(|name| name.is_empty() || *name == m.name));
        let abilities = modules.flat_map(|module| module.abilities.iter().map(move |ability| (module, ability)));
        let found = abilities
            .filter(|(_, ability)| want.ability.is_empty() || ability.name == want.ability)
            .min_by_key(|(module, ability)| {
                (module.kind != "entry", module.main_ability.as_ref() != Some(&ability.name), !ability.launcher)
            });
        let (module, ability) = found
            .ok_or_else(|| DeviceError::NoSuchAbility { bundle: self.bundle.clone(), ability: want.ability.clone() })?;
        Ok(Want { module: Some(module.name.clone()), ability: ability.name.clone(), ..want.clone() })
    }
}

impl Device {
    /// Installs a source package, or a module of a compiled app. An earlier version of the app is stopped and replaced,
    /// and its data is kept.
    pub fn install(&mut self, package: &[u8]) -> Result<AppInfo, InstallError> {
        let package = Arc::new(Package::open(package, &self.stand_ins, self.apps.values().map(|app| &*app.package))?);
        let mut info = package.manifest.info.clone();
        self.running.retain(|live| live.info.bundle != info.bundle);
        let earlier = self.apps.get(&info.bundle);
        let unused_uid = self.apps.values().map(|app| app.info.uid + 1).max().unwrap_or(FIRST_UID);
        info.uid = earlier.map_or(unused_uid, |app| app.info.uid);
        let app = App {
            info: info.clone(),
            blame: Blame::new(package.clone()),
            package,
            sandbox: Sandbox::new(self.data_dir.join(&info.bundle)),
            settings: earlier.map(|app| app.settings.clone()).unwrap_or_default(),
            launches: earlier.map_or(0, |app| app.launches),
        };
        app.sandbox.prepare(app.module_names()).map_err(InstallError::Sandbox)?;
        self.apps.insert(info.bundle.clone(), app);
        *lock(&self.shared.installed) = self.apps();
        Ok(info)
    }

    pub fn uninstall(&mut self, bundle: &str) -> Result<(), DeviceError> {
        self.stop(bundle)?;
        let sandbox = &self.installed(bundle)?.sandbox;
        sandbox.empty("/").map_err(|error| DeviceError::file(sandbox.root(), error))?;
        self.apps.remove(bundle);
        *lock(&self.shared.installed) = self.apps();
        Ok(())
    }

    /// Stops an app and makes it as new: no data, no permissions, and the first random numbers again.
    /// The clock goes back to its start too, unless another app is running.
    pub fn clear_data(&mut self, bundle: &str) -> Result<(), DeviceError> {
        self.stop(bundle)?;
        if let Some(app) = self.apps.get_mut(bundle) {
            app.empty(&["/data".to_owned(), "/storage".to_owned()])?;
            lock(&app.settings).clear();
            lock(&app.blame).forget();
            lock(&self.shared.network).rewind();
            app.launches = 0;
        }
        if self.running.is_empty() {
            self.now = START_TIME_MS;
        }
        Ok(())
    }

    pub fn clear_cache(&mut self, bundle: &str) -> Result<(), DeviceError> {
        let app = self.installed(bundle)?;
        let scopes = std::iter::once(String::new()).chain(app.module_names().map(|module| format!("haps/{module}")));
        app.empty(&scopes.map(|scope| format!("/data/storage/el2/base/{scope}/cache")).collect::<Vec<_>>())
    }

    /// Grants a permission, or takes it back so that the app has to ask again. Taking it back kills the process.
    pub fn set_permission(&mut self, bundle: &str, permission: &str, granted: bool) -> Result<(), DeviceError> {
        let key = format!("permission {permission}");
        let settings = self.installed(bundle)?.settings.clone();
        if granted {
            lock(&settings).insert(key, "granted".to_owned());
        } else if lock(&settings).remove(&key).is_some_and(|before| before == "granted") {
            self.stop(bundle)?;
        }
        Ok(())
    }

    pub fn apps(&self) -> Vec<AppInfo> {
        self.apps.values().map(|app| app.info.clone()).collect()
    }

    pub fn app(&self, bundle: &str) -> Option<&AppInfo> {
        self.apps.get(bundle).map(|app| &app.info)
    }

    /// The host folder that stands for the app's `/`.
    pub fn sandbox(&self, bundle: &str) -> Option<PathBuf> {
        self.apps.get(bundle).map(|app| app.sandbox.root().to_owned())
    }

    pub(super) fn installed(&self, bundle: &str) -> Result<&App, DeviceError> {
        self.apps.get(bundle).ok_or_else(|| DeviceError::NoSuchBundle(bundle.to_owned()))
    }
}
