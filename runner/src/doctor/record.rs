//! One file with all that the doctor has seen, to be sent with a bug report. It holds nothing personal.

use std::collections::BTreeMap;
use std::env::consts::{ARCH, OS};

use hapscope_executor::{Device, DeviceInfo, anonymous};
use serde::Serialize;

use super::Diagnosis;

/// What is known of the device, once it has been reached.
#[derive(Default, Serialize)]
pub struct Record {
    device: Option<DeviceInfo>,
    samples: BTreeMap<String, String>,
    #[serde(skip)]
    key: Option<String>,
}

impl Record {
    /// How such a file begins.
    pub const OPENING: &str = "{\n  \"hapscope_doctor\"";

    pub fn of(device: &mut Device) -> Self {
        let mut info = device.info().clone();
        let key = Some(std::mem::take(&mut info.key));
        Self { device: Some(info), samples: device.samples(), key }
    }

    /// The file's text.
    pub fn with(&self, diagnoses: &[Diagnosis]) -> serde_json::Result<String> {
        #[derive(Serialize)]
        struct File<'a> {
            hapscope_doctor: u32,
            hapscope: String,
            checks: Vec<Diagnosis>,
            #[serde(flatten)]
            record: &'a Record,
        }
        let without_key = |text: &String| self.key.iter().fold(text.clone(), |text, key| text.replace(key, "KEY"));
        let check = |it: &Diagnosis| Diagnosis {
            check: it.check.clone(),
            status: it.status,
            detail: anonymous(&without_key(&it.detail)),
        };
        let hapscope = format!("{} on {OS} {ARCH}", env!("CARGO_PKG_VERSION"));
        let file = File { hapscope_doctor: 1, hapscope, checks: diagnoses.iter().map(check).collect(), record: self };
        serde_json::to_string_pretty(&file).map(|text| text + "\n")
    }
}
