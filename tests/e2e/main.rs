//! End-to-end tests: each runs the real binary, which reaches the virtual device over sockets.

mod campaigns;
mod causes;
mod command_line;
mod driving;
mod explore;
mod faults;
mod generating;
mod inspect;
mod keeping;
mod library;
mod manual;
mod phones;
mod policies;
mod probes;
mod projects;
mod regressions;
mod reports;
mod rig;
mod samples;
mod scripts;
mod secrets;
mod sharing;
mod stand_in;
mod support;
mod uncovered;
mod verdict;
