//! One device: what it is, and the apps on it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use hapscope_datahub::Screen;
use tokio::runtime::Runtime;

use crate::app::{App, Package, check_bundle};
use crate::claim::Claim;
use crate::error::{Error, Result};
use crate::hdc::{Link, Server, runtime};
use crate::uitest::{Driver, DriverKind};

const INSTALL_FOLDER: &str = "/data/local/tmp/hapscope-install";
const INSTALLED: &str = "install bundle successfully";
const ATTEMPTS: usize = 4;

/// How to reach a device.
#[derive(Debug, Clone)]
pub struct DeviceOptions {
    /// How long an ordinary reply may take before the link counts as broken.
    pub patience: Duration,
    /// uitest's agent, or a folder that holds hypium's agents. Without it, the user's hypium is looked for.
    pub agent: Option<PathBuf>,
    /// Drive through the `uitest` command line even if an agent could be had.
    pub no_agent: bool,
}

impl Default for DeviceOptions {
    fn default() -> Self {
        Self { patience: Duration::from_secs(20), agent: None, no_agent: false }
    }
}

/// What a device says about itself. What it does not tell is empty, or 0.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct DeviceInfo {
    /// Its serial, or `ip:port`.
    pub key: String,
    /// The product's name.
    pub name: String,
    /// The model number.
    pub model: String,
    /// `phone`, `tablet` and so on.
    pub device_type: String,
    /// The system's version.
    pub software: String,
    /// The API level.
    pub api_level: u32,
    /// The processors that it runs code for, such as `arm64-v8a`.
    pub abi: String,
    /// The version of uitest, which decides the agent.
    pub uitest_version: String,
    /// The system language, such as `zh-Hans-CN`.
    pub locale: String,
}

/// A connected device. Dropping it removes the forwards and ends the device processes that it started.
pub struct Device {
    pub(crate) runtime: Arc<Runtime>,
    pub(crate) link: Link,
    pub(crate) driver: Driver,
    pub(crate) info: DeviceInfo,
    pub(crate) claim: Claim,
    /// The bundle that was last installed where there was none before, and so has no data yet.
    fresh_install: Option<String>,
}

impl Device {
    /// Connects to the device with this key, or to the only one.
    pub fn connect(server: &Server, key: Option<&str>, options: &DeviceOptions) -> Result<Self> {
        if let Some(agent) = options.agent.as_ref().filter(|agent| !agent.exists()) {
            return Err(Error::file(agent, "there is no such agent file or folder"));
        }
        let key = again(|| server.choose(key))?;
        let link = Link::new(server, &key, options.patience);
        let runtime = Arc::new(runtime()?);
        let info = again(|| runtime.block_on(describe(&link, &key)))?;
        runtime.block_on(link.remove_abandoned_forwards());
        Ok(Self {
            runtime,
            driver: Driver::new(link.clone(), info.clone(), options),
            link,
            info,
            claim: Claim::new(),
            fresh_install: None,
        })
    }

    /// What the device says about itself.
    #[must_use]
    pub fn info(&self) -> &DeviceInfo {
        &self.info
    }

    /// Runs a line in the device's shell, and returns what it printed.
    pub fn shell(&self, line: &str) -> Result<String> {
        self.runtime.block_on(self.link.shell(line))
    }

    /// The names of the installed bundles.
    pub fn bundles(&self) -> Result<Vec<String>> {
        let listing = again(|| self.shell("bm dump -a"))?;
        let names = listing.lines().filter(|line| line.starts_with('\t')).map(str::trim);
        Ok(names.filter(|name| check_bundle(name).is_ok()).map(str::to_owned).collect())
    }

    /// An installed app.
    pub fn app(&self, bundle: &str) -> Result<App> {
        check_bundle(bundle)?;
        App::from_dump(bundle, &again(|| self.shell(&format!("bm dump -n {bundle}")))?)
    }

    /// Keeps other runs off the device until this is dropped. Installing and driving do it first; looking needs none.
    pub(crate) fn claim(&mut self) -> Result<()> {
        again(|| self.runtime.block_on(self.claim.take(&self.link, &self.info.key)))
    }

    /// Installs the HAPs and HSPs of one app over any older version, whose data stays.
    pub fn install(&mut self, packages: &[Package]) -> Result<App> {
        let main = packages.iter().min_by_key(|package| (package.kind != "entry", package.kind == "shared"));
        let main = main.ok_or_else(|| Error::file(Path::new("."), "there is no package to install"))?;
        let (own, others): (Vec<&Package>, Vec<&Package>) =
            packages.iter().partition(|package| package.app.bundle == main.app.bundle);
        if let Some(stranger) = others.first() {
            let cause = format!("it belongs to {}, not to {}", stranger.app.bundle, main.app.bundle);
            return Err(Error::file(&stranger.path, cause));
        }
        self.claim()?;
        let is_new = matches!(self.app(&main.app.bundle), Err(Error::NotInstalled(_)));
        let said = again(|| self.runtime.block_on(install(&self.link, &own)))?;
        if !said.contains(INSTALLED) {
            let reason = said.rsplit("msg:").next().unwrap_or_default().replace("AppMod finish", "");
            return Err(Error::Install { path: main.path.clone(), reason: explain_install(reason.trim()) });
        }
        self.fresh_install = is_new.then(|| main.app.bundle.clone());
        self.app(&main.app.bundle)
    }

    pub(crate) fn take_fresh_install(&mut self, bundle: &str) -> bool {
        self.fresh_install.take_if(|fresh| fresh == bundle).is_some()
    }

    /// Removes an app and its data.
    pub fn uninstall(&self, bundle: &str) -> Result<()> {
        check_bundle(bundle)?;
        again(|| self.shell(&format!("bm uninstall -n {bundle}"))).map(drop)
    }

    /// Connects to uitest if that is not yet done, and tells how the device is driven.
    pub fn driver(&mut self) -> Result<&DriverKind> {
        if self.driver.kind().is_none() {
            again(|| self.runtime.block_on(self.driver.connect()))?;
        }
        Ok(self.driver.kind().unwrap_or(&DriverKind::Agent))
    }

    /// The layout dump of what is on the screen now, as the device wrote it.
    pub fn layout(&mut self) -> Result<String> {
        self.driver()?;
        self.runtime.block_on(self.driver.layout())
    }

    /// What is on the screen now.
    pub fn screen(&mut self) -> Result<Screen> {
        crate::parse_layout(&self.layout()?)
    }

    /// A picture of the screen, at most about `width` pixels wide where the device can scale it. It is a JPEG or,
    /// on old systems, a PNG.
    pub fn screenshot(&mut self, width: u32) -> Result<Vec<u8>> {
        let display = self.screen()?.bounds;
        self.runtime.block_on(self.driver.screenshot(display, width))
    }

    /// The names of the fault logs that the device keeps, of any app.
    pub fn fault_logs(&self) -> Result<Vec<String>> {
        self.runtime.block_on(crate::session::list_fault_logs(&self.link)).map(|(_, names)| names)
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.link = self.link.for_clearing_up();
        self.runtime.block_on(async {
            self.driver.close(&self.link).await;
            self.link.remove_forwards().await;
            self.claim.release().await;
        });
    }
}

/// Repeats work that can safely be done twice, when the link fails under it.
pub(crate) fn again<T>(mut work: impl FnMut() -> Result<T>) -> Result<T> {
    for attempt in 1..ATTEMPTS {
        match work() {
            Err(Error::Timeout { .. } | Error::CutOff(_) | Error::Connection(_) | Error::Offline(_)) => {
                std::thread::sleep(Duration::from_millis(50 << attempt));
            }
            result => return result,
        }
    }
    work()
}

async fn describe(link: &Link, key: &str) -> Result<DeviceInfo> {
    let outputs = link
        .shells([
            "param get const.product.name",
            "param get const.product.model",
            "param get const.product.devicetype",
            "param get const.product.software.version",
            "param get const.ohos.apiversion",
            "param get const.product.cpu.abilist",
            "uitest --version",
            "param get persist.global.locale",
            "param get const.global.locale",
        ])
        .await?;
    let failed = |output: &str| output.contains("fail!") || output.contains("not found");
    let [name, model, device_type, software, api_level, abi, uitest_version, chosen_locale, factory_locale] =
        outputs.map(|output| if failed(&output) { String::new() } else { output.trim().to_owned() });
    let api_level = api_level.parse().unwrap_or(0);
    let locale = if chosen_locale.is_empty() { factory_locale } else { chosen_locale };
    Ok(DeviceInfo { key: key.to_owned(), name, model, device_type, software, api_level, abi, uitest_version, locale })
}

/// Modules that depend on each other must be installed in one go, which `bm` does for a folder.
async fn install(link: &Link, packages: &[&Package]) -> Result<String> {
    // A module of an `.app` is sent from a file of its own.
    let (scratch, mut files) = (tempfile::tempdir()?, Vec::new());
    for (number, package) in packages.iter().enumerate() {
        let name = format!("{number}.{}", if package.kind == "shared" { "hsp" } else { "hap" });
        let path = if package.entry.is_some() { scratch.path().join(&name) } else { package.path.clone() };
        if package.entry.is_some() {
            std::fs::write(&path, package.read()?).map_err(|error| Error::file(&path, error))?;
        }
        files.push((name, path));
    }
    if let [(_, path)] = &files[..] {
        let said = link.install_file(path).await?;
        return if said.is_empty() { Err(Error::CutOff("`install`".to_owned())) } else { Ok(said) };
    }
    let remove = format!("rm -rf {INSTALL_FOLDER}");
    link.shells([&remove, &format!("mkdir -p {INSTALL_FOLDER}")]).await?;
    for (name, path) in &files {
        link.send_file(path, &format!("{INSTALL_FOLDER}/{name}")).await?;
    }
    let link = link.allowing(Duration::from_secs(300));
    let [said, _] = link.shells([&format!("bm install -r -p {INSTALL_FOLDER}"), &remove]).await?;
    Ok(said)
}

fn explain_install(reason: &str) -> String {
    let advice = if reason.contains("inconsistent") || reason.contains("downgrade") {
        "\nAnother build of the app is installed. Uninstall it first, which loses its data."
    } else if reason.contains("signature") {
        "\nThe device takes signed packages only. Set up signing in DevEco Studio, under Project Structure."
    } else {
        ""
    };
    format!("{reason}{advice}")
}
