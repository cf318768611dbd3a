//! Watching a job while it goes on.

use hapscope_datahub::{Hub, Step, TestCase};

use crate::Limits;

/// What a job tells whoever watches it.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Update<'a> {
    /// The loop begins, with these limits.
    Begin(&'a Limits),
    /// A step has been recorded; it is the hub's last.
    Step(&'a Hub, &'a Step),
    /// The list of tests in this folder begins, with so many cases.
    Tests(&'a str, usize),
    /// A test case has ended.
    Case(&'a TestCase),
    /// The loop has ended. A job may run it again.
    End,
    /// What the job is busy with, or has just done.
    Status(&'a str),
    /// Something that the user should know, such as a fallback that was taken.
    Warning(&'a str),
}

/// Is told what a job does. The library itself prints nothing. A closure that takes a `&Step` is an observer.
pub trait Observer {
    /// Takes the next piece of news.
    fn update(&mut self, update: Update<'_>);
}

impl<F: FnMut(&Step)> Observer for F {
    fn update(&mut self, update: Update<'_>) {
        if let Update::Step(_, step) = update {
            self(step);
        }
    }
}

/// Any number of observers, as one.
#[derive(Default)]
pub struct Observers(pub Vec<Box<dyn Observer>>);

impl Observers {
    pub fn update(&mut self, update: Update<'_>) {
        self.0.iter_mut().for_each(|observer| observer.update(update));
    }

    pub fn status(&mut self, text: impl AsRef<str>) {
        self.update(Update::Status(text.as_ref()));
    }

    pub fn warn(&mut self, text: impl AsRef<str>) {
        self.update(Update::Warning(text.as_ref()));
    }
}
