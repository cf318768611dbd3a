//! The programs in the device's `/system/bin`.

mod aa;
mod aa_test;
mod bm;
mod files;
mod hidumper;
mod network;
mod processes;
mod system;
mod system_event;
mod text;
mod uitest;
mod watch;

use std::io::Cursor;
use std::rc::Rc;
use std::str::FromStr;

use crate::phone::Phone;
use crate::phone::files::{FileEnd, FileError, View};
use crate::shell::Streams;

pub use bm::{install, uninstall};

/// The names that `ls /system/bin` and `which` show.
pub const PROGRAMS: &[&str] = &[
    "aa",
    "atm",
    "base64",
    "basename",
    "bm",
    "cat",
    "chmod",
    "cp",
    "cut",
    "date",
    "echo",
    "false",
    "file",
    "ftpget",
    "grep",
    "hapscope-network",
    "hapscope-system",
    "hapscope-watch",
    "head",
    "hidumper",
    "hilog",
    "id",
    "kill",
    "ls",
    "md5sum",
    "mkdir",
    "mv",
    "netstat",
    "param",
    "pidof",
    "power-shell",
    "printf",
    "ps",
    "pwd",
    "rm",
    "sh",
    "sha256sum",
    "sleep",
    "snapshot_display",
    "sort",
    "stat",
    "tail",
    "test",
    "touch",
    "tr",
    "true",
    "uitest",
    "uname",
    "wc",
    "which",
    "whoami",
];

/// Why a program did not end with status 0.
#[derive(Debug)]
pub enum Failure {
    /// It has said all that it has to say.
    Status(i32),
    /// Printed after the program's name.
    Message(String),
    NoSuchProgram,
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self::Message(message.into())
    }

    fn file(path: &str, error: impl Into<FileError>) -> Self {
        Self::Message(format!("{path}: {}", error.into()))
    }
}

pub type Outcome = Result<(), Failure>;

fn status(success: bool) -> Outcome {
    if success { Ok(()) } else { Err(Failure::Status(1)) }
}

/// Gives what a program that goes on running has printed since it was last asked, and `None` once it has ended.
pub type Follower = Box<dyn FnMut(&Phone) -> Option<String>>;

/// One run of a program.
pub struct Call<'a> {
    pub phone: &'a Rc<Phone>,
    pub view: &'a View,
    pub name: &'a str,
    pub args: &'a [String],
    pub streams: &'a Streams,
    /// Set by a program that goes on running.
    pub follower: Option<Follower>,
}

impl<'a> Call<'a> {
    pub fn print(&self, bytes: impl AsRef<[u8]>) {
        self.streams.output.write(bytes);
    }

    /// Prints a last line and succeeds.
    fn say(&self, text: impl AsRef<[u8]>) -> Outcome {
        self.streams.output.line(text);
        Ok(())
    }

    /// Prints a last line and fails. The platform's own tools print their errors on standard output.
    fn refuse(&self, text: impl AsRef<[u8]>) -> Outcome {
        self.streams.output.line(text);
        status(false)
    }

    fn words(&self) -> Vec<&'a str> {
        self.args.iter().map(String::as_str).collect()
    }

    /// Does something to each operand, reporting the failures and going on, as toybox does.
    fn each(&self, operands: &[&str], mut action: impl FnMut(&str) -> Result<(), FileError>) -> Outcome {
        let mut success = true;
        for operand in operands {
            if let Err(error) = action(operand) {
                self.streams.errors.line(format!("{}: {operand}: {error}", self.name));
                success = false;
            }
        }
        status(success)
    }

    /// Hands over the content of each named file, or standard input if none is named.
    fn each_input(&self, operands: &[&str], mut action: impl FnMut(&str, Vec<u8>)) -> Outcome {
        self.each_end(operands, 0, |path, end| action(path, end.bytes))
    }

    /// The same, from an offset on.
    fn each_end(&self, operands: &[&str], offset: u64, mut action: impl FnMut(&str, FileEnd)) -> Outcome {
        self.each(if operands.is_empty() { &["-"] } else { operands }, |path| {
            let end = match path {
                "-" => FileEnd::of(Cursor::new(self.streams.input.take()), offset)?,
                _ => self.phone.read_from(self.view, path, offset)?,
            };
            action(path, end);
            Ok(())
        })
    }
}

/// A command line read as `getopt` does.
pub struct Flags<'a> {
    given: Vec<(char, &'a str)>,
    pub operands: Vec<&'a str>,
}

impl<'a> Flags<'a> {
    /// `known` lists the option letters; one followed by `:` takes a value.
    pub fn parse(args: &'a [String], known: &str) -> Result<Self, Failure> {
        let mut flags = Self { given: Vec::new(), operands: Vec::new() };
        let mut args = args.iter().map(String::as_str);
        while let Some(arg) = args.next() {
            if arg == "--" {
                flags.operands.extend(args.by_ref());
            } else if let Some(letters) = arg.strip_prefix('-').filter(|letters| !letters.is_empty()) {
                for (at, letter) in letters.char_indices() {
                    let found = known.find(letter).filter(|_| letter != ':');
                    let found = found.ok_or_else(|| Failure::new(format!("Unknown option '{}'", &letters[at..])))?;
                    if known[found + 1..].starts_with(':') {
                        let value = Some(&letters[at + 1..]).filter(|rest| !rest.is_empty()).or_else(|| args.next());
                        let value = value.ok_or_else(|| Failure::new(format!("Missing argument to -{letter}")))?;
                        flags.given.push((letter, value));
                        break;
                    }
                    flags.given.push((letter, ""));
                }
            } else {
                flags.operands.push(arg);
            }
        }
        Ok(flags)
    }

    pub fn has(&self, letter: char) -> bool {
        self.value(letter).is_some()
    }

    pub fn value(&self, letter: char) -> Option<&'a str> {
        self.values(letter).last()
    }

    fn values(&self, letter: char) -> impl Iterator<Item = &'a str> {
        self.given.iter().filter(move |(given, _)| *given == letter).map(|(_, value)| *value)
    }

    pub fn number<T: FromStr>(&self, letter: char) -> Result<Option<T>, Failure> {
        self.value(letter).map(number).transpose()
    }
}

fn number<T: FromStr>(text: &str) -> Result<T, Failure> {
    text.parse().map_err(|_| Failure::new(format!("not integer: {text}")))
}

/// The word after `option`, for the platform's tools, whose options are whole words.
fn after<'a>(words: &[&'a str], option: &str) -> Option<&'a str> {
    words.windows(2).find(|pair| pair[0] == option).map(|pair| pair[1])
}

pub async fn run(call: &mut Call<'_>) -> Outcome {
    match call.name {
        "true" | ":" | "wait" | "sync" => Ok(()),
        "false" => status(false),
        "echo" => text::echo(call),
        "printf" => text::printf(call),
        "cat" => call.each_input(&Flags::parse(call.args, "u")?.operands, |_, bytes| call.print(bytes)),
        "head" | "tail" => text::head_or_tail(call),
        "wc" => text::wc(call),
        "grep" => text::grep(call),
        "cut" => text::cut(call),
        "tr" => text::tr(call),
        "sort" => text::sort(call),
        "base64" => text::base64(call),
        "md5sum" | "sha256sum" => text::checksum(call),
        "basename" => call.say(crate::phone::files::file_name(call.args.first().map_or("", String::as_str))),
        "pwd" => call.say(&call.view.folder),
        "ls" => files::ls(call),
        "stat" => files::stat(call),
        "test" | "[" => files::test(call),
        "rm" => files::rm(call),
        "mkdir" => files::mkdir(call),
        "mv" | "cp" => files::move_or_copy(call),
        "touch" => call.each(&call.words(), |path| call.phone.write_file(call.view, path, &[], true)),
        "chmod" => files::chmod(call),
        "file" => files::file(call),
        "which" => files::which(call),
        "ps" => processes::ps(call),
        "pidof" => processes::pidof(call),
        "kill" => processes::kill(call),
        "netstat" => processes::netstat(call),
        "whoami" | "id" | "uname" => system::identity(call),
        "date" => system::date(call),
        "sleep" => system::sleep(call).await,
        "hapscope-network" => network::run(call),
        "hapscope-system" => system_event::run(call),
        "hapscope-watch" => watch::run(call),
        "param" => system::param(call),
        "power-shell" => system::power_shell(call),
        "hilog" => system::hilog(call),
        "hidumper" => hidumper::run(call),
        "aa" => aa::run(call),
        "bm" => bm::run(call),
        "atm" => bm::atm(call),
        "uitest" => uitest::run(call).await,
        "snapshot_display" => uitest::snapshot_display(call),
        "ftpget" => crate::ftp::ftpget(call).await,
        _ => Err(Failure::NoSuchProgram),
    }
}
