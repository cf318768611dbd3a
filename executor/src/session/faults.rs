//! Finding the fault logs that are this app's, and new.

use std::collections::{HashMap, HashSet};

use hapscope_datahub::Fault;

use crate::error::Result;
use crate::faultlog::{parse_fault_log, parse_name};
use crate::hdc::Link;
use crate::hilog::is_process_of;
use crate::shell::quote;

const FOLDER: &str = "/data/log/faultlog/faultlogger";
/// A log may be listed before it is written out. One that stays unreadable is reported by its name alone.
const READ_ATTEMPTS: u8 = 3;

/// How a device lets its fault logs be listed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Listing {
    Folder,
    /// Commercial phones close the folder.
    Hidumper,
    /// Systems before 5.1.0.54 do not know the option that keeps names whole.
    OldHidumper,
}

impl Listing {
    pub(crate) fn command(self) -> &'static str {
        match self {
            Self::Folder => "ls /data/log/faultlog/faultlogger",
            Self::Hidumper => "hidumper -s 1201 -a '-p Faultlogger -LogSuffixWithMs'",
            Self::OldHidumper => "hidumper -s 1201 -a '-p Faultlogger'",
        }
    }

    pub(crate) fn read_command(self, name: &str) -> String {
        match self {
            Self::Folder => format!("cat {}", quote(&format!("{FOLDER}/{name}"))),
            Self::Hidumper => {
                format!("hidumper -s 1201 -a {}", quote(&format!("-p Faultlogger -f {name} -LogSuffixWithMs")))
            }
            Self::OldHidumper => format!("hidumper -s 1201 -a {}", quote(&format!("-p Faultlogger -f {name}"))),
        }
    }
}

fn names(listing: &str) -> impl Iterator<Item = &str> {
    listing.split_whitespace().filter(|name| parse_name(name).is_some())
}

/// The way that works on this device, and the logs that it shows now.
pub(crate) async fn list_fault_logs(link: &Link) -> Result<(Listing, Vec<String>)> {
    let found = |listing, output: &str| Ok((listing, names(output).map(str::to_owned).collect()));
    let output = link.shell(&format!("{} && echo listed", Listing::Folder.command())).await?;
    if output.trim_end().ends_with("listed") {
        return found(Listing::Folder, &output);
    }
    let output = link.shell(Listing::Hidumper.command()).await?;
    if output.contains("Fault log list") || output.contains("No fault log") {
        return found(Listing::Hidumper, &output);
    }
    found(Listing::OldHidumper, &link.shell(Listing::OldHidumper.command()).await?)
}

/// Remembers which logs have been dealt with. A log counts as such only once it has been read whole, so neither a
/// broken link nor a late log loses a crash.
pub(super) struct FaultWatch {
    pub listing: Listing,
    bundle: String,
    known: HashSet<String>,
    attempts: HashMap<String, u8>,
}

impl FaultWatch {
    /// Starts to watch; the logs that are there already are not this run's.
    pub async fn start(link: &Link, bundle: &str) -> Result<Self> {
        let (listing, known) = list_fault_logs(link).await?;
        Ok(Self { listing, bundle: bundle.to_owned(), known: known.into_iter().collect(), attempts: HashMap::new() })
    }

    /// Reads the logs that are new in the output of the listing command, oldest first.
    pub async fn collect(&mut self, link: &Link, listing: &str) -> Result<Vec<Fault>> {
        let is_own = |name: &str| parse_name(name).is_some_and(|(_, process)| is_process_of(process, &self.bundle));
        let mut new: Vec<&str> = names(listing).filter(|name| is_own(name) && !self.known.contains(*name)).collect();
        if new.is_empty() {
            return Ok(Vec::new());
        }
        new.sort_by_key(|name| (name.rsplit('-').next(), *name));
        new.dedup();
        let commands: Vec<String> = new.iter().map(|name| self.listing.read_command(name)).collect();
        let logs = link.batch(None, &commands).await?;
        Ok(new.into_iter().zip(logs).filter_map(|(name, log)| self.read(name, &crate::shell::text(log))).collect())
    }

    fn read(&mut self, name: &str, log: &str) -> Option<Fault> {
        let attempts = self.attempts.entry(name.to_owned()).or_default();
        *attempts += 1;
        let fault = parse_fault_log(name, without_banner(log)).or_else(|| {
            let (kind, _) = parse_name(name).filter(|_| *attempts >= READ_ATTEMPTS)?;
            let message = "the device lists a fault log, but does not give it out".to_owned();
            Some(Fault { kind, message, log_name: name.to_owned(), log: log.to_owned(), ..Fault::default() })
        })?;
        self.attempts.remove(name);
        self.known.insert(name.to_owned());
        Some(fault)
    }
}

/// hidumper puts blank and dashed lines above whatever a service prints.
fn without_banner(output: &str) -> &str {
    let banner = output.split_inclusive('\n').take_while(|line| line.trim().is_empty() || line.starts_with("-----"));
    &output[banner.map(str::len).sum()..]
}
