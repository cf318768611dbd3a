//! The result of each of the doctor's tests.

use std::fmt::Display;

use serde::Serialize;

/// How a test came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// It works.
    Ok,
    /// Something is missing, and runs do without it.
    Limited,
    /// Runs need it, and it does not work.
    Failed,
}

/// What one test found.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Diagnosis {
    /// What was tested.
    pub check: String,
    /// How it came out.
    pub status: Status,
    /// What was found, or what is wrong and how to mend it.
    pub detail: String,
}

/// What a test found, or else what is wrong.
pub type Checked = Result<String, String>;

/// The diagnoses so far. Each is told as soon as it is known.
pub struct Diagnoses<'a> {
    pub all: Vec<Diagnosis>,
    pub tell: &'a mut dyn FnMut(&Diagnosis),
}

impl Diagnoses<'_> {
    /// Records a check that runs depend on.
    pub fn need(&mut self, check: &str, result: Checked) {
        self.add(check, result, Status::Failed);
    }

    /// Records a check of something that runs can do without.
    pub fn want(&mut self, check: &str, result: Checked) {
        self.add(check, result, Status::Limited);
    }

    /// Records a check that later ones depend on, and hands on what it gave.
    pub fn link<T>(&mut self, check: &str, result: Result<T, impl Display>, say: impl Fn(&T) -> String) -> Option<T> {
        self.need(check, result.as_ref().map(say).map_err(ToString::to_string));
        result.ok()
    }

    fn add(&mut self, check: &str, result: Checked, otherwise: Status) {
        let (status, detail) = result.map_or_else(|why| (otherwise, why), |found| (Status::Ok, found));
        let diagnosis = Diagnosis { check: check.to_owned(), status, detail };
        (self.tell)(&diagnosis);
        self.all.push(diagnosis);
    }
}
