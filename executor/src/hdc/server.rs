//! Finding the hdc server, and the commands that concern no one device.

use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::channel::KEY_BYTES;
use super::{Link, runtime};
use crate::error::{Error, Result};
use crate::tools;

const DEFAULT_PORT: u16 = 8710;
const PATIENCE: Duration = Duration::from_secs(10);

/// The address of an hdc server.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Server {
    address: SocketAddr,
    pub(super) is_built_in: bool,
}

/// A device that the server knows.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// The serial, or `ip:port`.
    pub key: String,
    /// `USB`, `TCP` or `UART`.
    pub transport: String,
    /// `Connected`, `Offline`, `Ready`, `Unauthorized` or `Unknown`.
    pub state: String,
}

impl Target {
    /// Whether the device takes commands.
    #[must_use]
    pub fn is_connected(&self) -> bool {
        self.state == "Connected"
    }
}

impl Server {
    /// The server at this address.
    #[must_use]
    pub fn new(address: SocketAddr) -> Self {
        Self { address, is_built_in: false }
    }

    /// The server of a built-in virtual device. It allows shortcuts that a phone does not: connections that last for
    /// many commands, inputs that are not awaited, and layouts without the parts that nobody reads.
    #[must_use]
    pub fn built_in(address: SocketAddr) -> Self {
        Self { address, is_built_in: true }
    }

    /// The server that the user named as `HOST:PORT`, `HOST` or `PORT`; else the local one, as `hdc` finds it.
    pub fn locate(given: Option<&str>) -> Result<Self> {
        let Some(text) = given.map(str::to_owned).or_else(|| std::env::var("OHOS_HDC_SERVER_PORT").ok()) else {
            return Ok(Self::new((Ipv4Addr::LOCALHOST, DEFAULT_PORT).into()));
        };
        if text.bytes().all(|byte| byte.is_ascii_digit()) {
            let port = text.parse().map_err(|_| Error::BadAddress(text))?;
            return Ok(Self::new((Ipv4Addr::LOCALHOST, port).into()));
        }
        let found =
            if text.contains(':') { text.to_socket_addrs() } else { (text.as_str(), DEFAULT_PORT).to_socket_addrs() };
        // hdc listens on IPv4, while `localhost` often resolves to `::1` first.
        let address = found.ok().and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
        address.map(Self::new).ok_or(Error::BadAddress(text))
    }

    /// Where the server listens.
    #[must_use]
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The server's version, such as `3.2.0f`.
    pub fn version(&self) -> Result<String> {
        let reply = self.ask("checkserver")?;
        Ok(reply.rsplit("Ver:").next().unwrap_or_default().trim_matches(['\0', ' ', '\r', '\n']).to_owned())
    }

    /// Starts a server with the `hdc` program if none answers on this machine. Returns whether it had to.
    pub fn ensure_running(&self) -> Result<bool> {
        let absent = match self.version() {
            Err(error @ Error::NoServer { .. }) if self.address.ip().is_loopback() => error,
            other => return other.map(|_| false),
        };
        let Some(hdc) = tools::HDC.find() else { return Err(absent) };
        let mut starter = Command::new(&hdc)
            .arg("start")
            .env("OHOS_HDC_SERVER_PORT", self.address.port().to_string())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .map_err(|error| Error::file(hdc, error))?;
        let started = Instant::now();
        while self.version().is_err() {
            if started.elapsed() > PATIENCE || starter.try_wait()?.is_some_and(|status| !status.success()) {
                return Err(absent);
            }
            std::thread::sleep(Duration::from_millis(100));
        }
        // A new server needs a moment to enumerate USB.
        while started.elapsed() < Duration::from_secs(3) && self.targets()?.is_empty() {
            std::thread::sleep(Duration::from_millis(100));
        }
        std::thread::spawn(move || starter.wait());
        Ok(true)
    }

    /// Every device that the server knows, connected or not.
    pub fn targets(&self) -> Result<Vec<Target>> {
        Ok(parse_targets(&self.ask("list targets -v")?))
    }

    /// The server's port forwards, a line for each, whoever made them.
    pub fn forwards(&self) -> Result<Vec<String>> {
        let listing = self.ask("fport ls")?;
        Ok(listing.lines().filter(|line| line.contains("tcp:")).map(|line| line.trim().to_owned()).collect())
    }

    /// The key of the device to use: the one named, or the only one. An `ip:port` is connected to if need be.
    pub fn choose(&self, key: Option<&str>) -> Result<String> {
        let mut targets = self.targets()?;
        let is_up = |targets: &[Target], key| targets.iter().any(|target| target.key == key && target.is_connected());
        if let Some(key) = key.filter(|key| key.parse::<SocketAddr>().is_ok() && !is_up(&targets, *key)) {
            // A refusal shows below, as the device's absence.
            let _ = self.ask(&format!("tconn {key}"));
            targets = self.targets()?;
        }
        pick(&targets, key)
    }

    fn ask(&self, command: &str) -> Result<String> {
        runtime()?.block_on(Link::new(self, "", PATIENCE).server_command(command))
    }
}

fn parse_targets(reply: &str) -> Vec<Target> {
    let target = |line: &str| {
        let mut fields = line.split('\t').map(str::trim).filter(|field| !field.is_empty()).map(str::to_owned);
        Some(Target { key: fields.next()?, transport: fields.next()?, state: fields.next()? })
    };
    reply.lines().filter_map(target).collect()
}

fn pick(targets: &[Target], key: Option<&str>) -> Result<String> {
    let named = || targets.iter().filter(|target| key.is_none_or(|key| key == target.key));
    let keys = |target: &Target| (target.is_connected() && target.key.len() <= KEY_BYTES).then(|| target.key.clone());
    let mut usable: Vec<String> = named().filter_map(keys).collect();
    match (usable.len(), named().find(|target| target.state == "Unauthorized"), key) {
        (1, _, _) => Ok(usable.remove(0)),
        (2.., _, _) => Err(Error::SeveralDevices(usable)),
        (0, Some(target), _) => Err(Error::Unauthorized(target.key.clone())),
        (0, None, None) => Err(Error::NoDevice),
        (0, None, Some(key)) => {
            Err(Error::UnknownDevice { key: key.to_owned(), connected: targets.iter().filter_map(keys).collect() })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LISTING: &str = "A1\t\tUSB\tConnected\tlocalhost\nCOM3\t\tUART\tReady\tunknown...\n\
                           B2\t\tUSB\tUnauthorized\tunknown...\n";

    #[test]
    fn the_only_connected_device_is_chosen() {
        assert_eq!(pick(&parse_targets(LISTING), None).unwrap(), "A1");
        assert!(matches!(pick(&parse_targets("[Empty]\r\n"), None), Err(Error::NoDevice)));
    }

    #[test]
    fn a_device_that_cannot_be_used_says_why() {
        let targets = parse_targets(&format!("{LISTING}C3\t\tTCP\tConnected\tlocalhost\n"));
        assert!(matches!(pick(&targets, Some("B2")), Err(Error::Unauthorized(_))));
        assert!(pick(&targets, Some("Z")).unwrap_err().to_string().ends_with("A1, C3"));
        assert!(matches!(pick(&targets, None), Err(Error::SeveralDevices(_))));
    }

    #[test]
    fn addresses_are_read_as_hdc_reads_them() {
        let address = |text| Server::locate(Some(text)).map(|server| server.address().to_string());
        assert_eq!(address("9000").unwrap(), "127.0.0.1:9000");
        assert_eq!(address("127.0.0.2").unwrap(), "127.0.0.2:8710");
        assert_eq!(address("127.0.0.2:1").unwrap(), "127.0.0.2:1");
        for bad in ["", "70000", "127.0.0.1:port"] {
            assert!(matches!(address(bad), Err(Error::BadAddress(_))), "{bad}");
        }
    }
}
