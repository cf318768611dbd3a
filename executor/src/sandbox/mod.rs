//! Reading files inside a debug app's sandbox, by the first route that the device offers.

mod ftp;

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use self::ftp::Ftp;
use crate::app::Ability;
use crate::error::{Error, Result};
use crate::hdc::Link;
use crate::shell::{self, quote};

const FIRST_API_WITH_HDC_ROUTE: u32 = 15;
const LAST_API_WITH_FTP: u32 = 22;
const FIRST_FTP_PORT: u16 = 10_000;
/// Where `ftpget` puts a file for the shell to read.
const FETCHED: &str = "/data/local/tmp/hapscope-fetched";

/// A way into the sandbox.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Route {
    /// `hdc shell -b`, from API 15 on.
    Hdc,
    /// An FTP server started in the app's name, reached through forwards. Up to API 22.
    Ftp,
    /// The same server, reached by the device's own `ftpget`.
    Ftpget,
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Hdc => "hdc",
            Self::Ftp => "ftp",
            Self::Ftpget => "ftpget",
        })
    }
}

impl FromStr for Route {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let mut routes = [Self::Hdc, Self::Ftp, Self::Ftpget].into_iter();
        routes.find(|route| route.to_string() == name).ok_or_else(|| "the routes are hdc, ftp and ftpget".to_owned())
    }
}

/// The end of a file.
#[derive(Debug, Default)]
pub(crate) struct Tail {
    /// Empty if there is no such file.
    pub(crate) bytes: Vec<u8>,
    /// The file is not the one that was read before, so the bytes mean nothing.
    pub(crate) is_another_file: bool,
}

impl Tail {
    /// Takes what a file holds from where `recent` should stand in it.
    fn after(recent: &[u8], bytes: &[u8]) -> Self {
        let rest = bytes.strip_prefix(recent);
        Self { bytes: rest.unwrap_or_default().to_vec(), is_another_file: rest.is_none() }
    }
}

/// The sandbox of one app. Paths are as the app sees them.
pub(crate) struct Sandbox {
    link: Link,
    bundle: String,
    ability: String,
    /// The route in use, then those that are left to fall back on.
    routes: Vec<Route>,
    /// Why each abandoned route was.
    failures: Vec<String>,
    /// Why the route in use is to be given up, once the app has stopped anyway.
    doubt: Option<String>,
    /// The port on the device of the FTP server that we started.
    port: Option<u16>,
    ftp: Option<Ftp>,
}

impl Sandbox {
    pub(crate) fn new(link: Link, bundle: &str, entry: &Ability, api_level: u32, only: Option<Route>) -> Self {
        let offered = |route: &Route| match (only, route) {
            (Some(only), _) => only == *route,
            (None, Route::Hdc) => api_level >= FIRST_API_WITH_HDC_ROUTE,
            (None, _) => api_level <= LAST_API_WITH_FTP,
        };
        let routes = [Route::Hdc, Route::Ftp, Route::Ftpget].into_iter().filter(offered).collect();
        let (bundle, ability) = (bundle.to_owned(), entry.name.clone());
        Self { link, bundle, ability, routes, failures: Vec::new(), doubt: None, port: None, ftp: None }
    }

    /// The route in use; `None` once all have failed.
    pub(crate) fn route(&self) -> Option<Route> {
        self.routes.first().copied()
    }

    pub(crate) fn failures(&self) -> String {
        self.failures.join("; ")
    }

    /// Gives up the route in use. [`Self::prepare`] must follow.
    pub(crate) fn abandon(&mut self, why: impl fmt::Display) {
        if let Some(route) = self.route() {
            self.failures.push(format!("{route}: {why}"));
            self.routes.remove(0);
        }
    }

    /// Has the next [`Self::prepare`] move on to another route, if there is one.
    pub(crate) fn distrust(&mut self, why: &str) {
        self.doubt = (self.routes.len() > 1).then(|| why.to_owned());
    }

    /// Makes a route ready, if any can be. Starting an FTP server stops the app, so this comes before a launch.
    pub(crate) async fn prepare(&mut self) -> Result<()> {
        if let Some(why) = self.doubt.take() {
            self.abandon(why);
        }
        while let Some(route) = self.route().filter(|&route| route != Route::Hdc) {
            // Twice, so that one lost reply does not cost the route.
            let mut outcome = self.open(route).await?;
            if outcome.is_err() {
                outcome = self.open(route).await?;
            }
            match outcome {
                Ok(()) => break,
                Err(why) => self.abandon(why),
            }
        }
        Ok(())
    }

    /// The outer error is the link's; the inner one is the route's.
    async fn open(&mut self, route: Route) -> Result<Result<(), String>> {
        if let Some(ftp) = self.ftp.take() {
            ftp.close().await;
        }
        let port = match self.start_server().await? {
            Ok(port) => port,
            Err(why) => return Ok(Err(why)),
        };
        if route == Route::Ftp {
            return match Ftp::connect(&self.link, port).await {
                Ok(ftp) => {
                    self.ftp = Some(ftp);
                    Ok(Ok(()))
                }
                // Whether the route or the link is at fault shows in whether the link still works.
                Err(error) => self.link.shell("true").await.map(|_| Err(error.to_string())),
            };
        }
        let said = self.link.shell(&format!("{} && echo listed", self.ftpget("-l /data/storage/el2/base"))).await?;
        Ok(if said.trim_end().ends_with("listed") { Ok(()) } else { Err(said.trim().to_owned()) })
    }

    async fn start_server(&mut self) -> Result<Result<u16, String>> {
        let taken = listening_ports(&self.link.shell("netstat -antulp").await?);
        if let Some(port) = self.port.filter(|port| taken.iter().any(|(taken, _)| taken == port)) {
            return Ok(Ok(port));
        }
        let port = (FIRST_FTP_PORT..u16::MAX).find(|port| taken.iter().all(|(taken, _)| taken != port));
        let port = *self.port.insert(port.unwrap_or(FIRST_FTP_PORT));
        let said = self.link.shell(&self.in_app(&format!("/system/bin/bftpd -D -p {port}"), "-S")).await?;
        if !said.contains("successfully") {
            self.port = None;
            return Ok(Err(format!("bftpd did not start ({})", said.trim())));
        }
        for _ in 0..20 {
            if listening_ports(&self.link.shell("netstat -antulp").await?).iter().any(|(taken, _)| *taken == port) {
                return Ok(Ok(port));
            }
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
        self.port = None;
        Ok(Err("bftpd does not listen; the app needs the INTERNET permission".to_owned()))
    }

    /// A command that runs a program as the app.
    fn in_app(&self, program: &str, option: &str) -> String {
        format!("aa process -b {} -a {} -p {} {option}", self.bundle, quote(&self.ability), quote(program))
    }

    fn ftpget(&self, arguments: &str) -> String {
        format!("ftpget -p {} -P guest -u anonymous localhost {arguments}", self.port.unwrap_or_default())
    }

    fn ftp(&self) -> Result<&Ftp> {
        self.ftp.as_ref().ok_or_else(|| Error::CutOff("FTP".to_owned()))
    }

    /// A file from `offset` on, in one round trip unless it is by FTP and has grown. `recent` are the bytes that were
    /// last read, just before `offset`.
    ///
    /// `hdc -b` is refused until the app has run once, and always for a release build.
    pub(crate) async fn tail(&self, path: &str, offset: u64, recent: &[u8]) -> Result<Tail> {
        let start = offset - recent.len() as u64;
        // The first command prints only what is wrong, and the second only the file.
        let read = |file: &str| {
            [format!("wc -c {file} 2>&1 >/dev/null"), format!("tail -c +{} {file} 2>/dev/null", start + 1)]
        };
        let mut outputs = match self.route() {
            None => return Ok(Tail::default()),
            Some(Route::Ftp) => {
                let bytes = self.ftp()?.tail(path, start, offset).await?;
                return Ok(bytes.map_or_else(Tail::default, |bytes| Tail::after(recent, &bytes)));
            }
            Some(Route::Hdc) => self.link.batch(Some(&self.bundle), &read(&quote(&format!(".{path}")))).await?,
            Some(Route::Ftpget) => {
                let fetch = format!("rm -f {FETCHED}; {}", self.ftpget(&format!("-g {FETCHED} {}", quote(path))));
                let [check, tail] = read(FETCHED);
                let outputs = self.link.batch(None, &[fetch, check, tail]).await?;
                // A missing file and a dead server must not look alike: the one rewinds the reader, the other not.
                if String::from_utf8_lossy(&outputs[0]).contains("onnect") {
                    return Err(Error::CutOff("`ftpget`".to_owned()));
                }
                outputs
            }
        };
        let bytes = outputs.pop().unwrap_or_default();
        let reason = shell::text(outputs.pop().unwrap_or_default()).trim().to_owned();
        if bytes.is_empty() && !reason.is_empty() && !reason.contains("No such file") {
            return Err(Error::Sandbox(reason));
        }
        Ok(Tail::after(recent, &bytes))
    }

    /// The names in a folder.
    pub(crate) async fn list(&self, folder: &str) -> Result<Vec<String>> {
        let listing = match self.route() {
            None => String::new(),
            Some(Route::Ftp) => self.ftp()?.list(folder).await?,
            Some(Route::Hdc) => self.inside(&format!("ls {} 2>/dev/null", quote(&format!(".{folder}")))).await?,
            Some(Route::Ftpget) => self.link.shell(&self.ftpget(&format!("-l {}", quote(folder)))).await?,
        };
        // The name is the last of a long listing's columns.
        Ok(listing.lines().filter_map(|line| line.split_whitespace().last()).map(str::to_owned).collect())
    }

    /// Deletes a file, if it is there.
    pub(crate) async fn remove(&self, path: &str) -> Result<()> {
        match self.route() {
            None => Ok(()),
            Some(Route::Ftp) => self.ftp()?.remove(path).await,
            Some(Route::Hdc) => self.inside(&format!("rm -f {}", quote(&format!(".{path}")))).await.map(drop),
            Some(Route::Ftpget) => self.link.shell(&self.ftpget(&format!("-d {}", quote(path)))).await.map(drop),
        }
    }

    async fn inside(&self, command: &str) -> Result<String> {
        Ok(shell::text(self.link.batch(Some(&self.bundle), &[command]).await?.concat()))
    }

    /// Ends the FTP server, if we started one.
    pub(crate) async fn close(&mut self, link: &Link) -> Result<()> {
        if let Some(ftp) = self.ftp.take() {
            ftp.close().await;
        }
        let Some(port) = self.port.take() else { return Ok(()) };
        let [sockets, _] = link.shells(["netstat -antulp", &format!("rm -f {FETCHED}")]).await?;
        if let Some(pid) = listening_ports(&sockets).into_iter().find_map(|(taken, pid)| pid.filter(|_| taken == port))
        {
            // The shell user may not signal the app's processes.
            link.shell(&self.in_app(&format!("kill -9 {pid}"), "")).await?;
        }
        Ok(())
    }
}

/// The listening TCP ports in netstat's output, each with its process if that is shown.
#[must_use]
pub fn listening_ports(netstat: &str) -> Vec<(u16, Option<u32>)> {
    let socket = |line: &str| {
        let fields: Vec<&str> = line.split_whitespace().collect();
        let port = fields.get(3).filter(|_| fields.get(5) == Some(&"LISTEN"))?.rsplit(':').next()?.parse().ok()?;
        Some((port, fields.get(6).and_then(|owner| owner.split('/').next()?.parse().ok())))
    };
    netstat.lines().filter_map(socket).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_was_begun_anew_is_noticed_even_if_it_has_grown_longer() {
        assert_eq!(Tail::after(b"17\n", b"17\n18\n").bytes, b"18\n");
        assert!(Tail::after(b"17\n", b"3\n4\n5\n").is_another_file && Tail::after(b"17\n", b"").is_another_file);
    }

    #[test]
    fn listening_ports_are_read_with_their_owners() {
        let output = "Proto Recv-Q Send-Q Local Address Foreign Address State PID/Program Name\n\
                      tcp 0 0 0.0.0.0:10000 0.0.0.0:* LISTEN 1127/bftpd\r\ntcp6 0 0 :::8012 :::* LISTEN -\n\
                      tcp 1 0 127.0.0.1:47140 127.0.0.1:80 CLOSE_WAIT 27659/netmanager\n";
        assert_eq!(listening_ports(output), [(10_000, Some(1127)), (8012, None)]);
    }
}
