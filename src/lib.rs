//! Dynamic analysis for OpenHarmony apps.
//!
//! ```no_run
//! let run = hapscope::Explore::app("samples/shop").seed(7).steps(500).run()?;
//! println!("{}", run.summary().verdict);
//! # Ok::<(), hapscope::Error>(())
//! ```
//!
//! Each job is a [`Builder`]: [`Explore`], [`Test`], [`Replay`], [`Campaign`], [`Compare`], [`Generate`], [`Record`]
//! and [`Session`]. To add policies and checks to the command line instead, hand [`Extensions`] to
//! [`main_extended`]. `docs/writing-policies.md` walks through both.

mod cli;
mod library;

pub use cli::{main, main_extended, main_with};
pub use hapscope_config::RunConfig;
pub use hapscope_datahub::{RunFolder, Summary, Verdict};
pub use hapscope_reporter::{Comparison, Export};
pub use hapscope_runner::{Error, ErrorKind, Limits, Observer, Result, Update};
pub use library::{
    Builder, Campaign, CampaignRun, Compare, Compared, Confirm, Explore, Explored, Extensions, Generate, Generated,
    Goal, Record, Replay, Run, Session, Test, Tools, merge,
};

/// What most programs need: `use hapscope::prelude::*`.
pub mod prelude {
    pub use crate::checks::{Check, Finding};
    pub use crate::policy::{Candidate, Dice, Filter, Pipeline, Policy, PolicyError, Scorer, Selector, Source};
    pub use crate::record::{Choice, Decision, Event, Hub, Step, StopReason};
}

/// The parts of a [`RunConfig`].
pub mod config {
    pub use hapscope_config::{
        AllowedHost, ConnectionConfig, DeviceConfig, ExploreConfig, Locale, ModelConfig, NetworkMode, PolicyConfig,
        RequestRule, ResultsConfig, ScreenSize, ScriptsConfig, TargetConfig, VIRTUAL, Waits, split_command,
    };
    pub use hapscope_datahub::Floor;
    pub use hapscope_executor::Route;
    pub use hapscope_instrument::{Settings as InstrumentConfig, TestKind};
    pub use hapscope_policies::{AvoidRule, InputRule};
    pub use hapscope_runner::Screenshots;
    pub use hapscope_runner::campaign::{Selection, Shard};
}

/// What decides: the [`Policy`](policy::Policy) trait, the pipeline, the roles of its stages, and the built-in stages.
pub mod policy {
    pub use hapscope_policies::{
        Candidate, Dice, Filter, GuidedParams, Options, Pipeline, Policy, PolicyError, Priorities, Scorer, Selection,
        Selector, Source, pipeline, stages,
    };

    /// Makes a policy of one's own from the run's options; see [`main_with`](crate::main_with).
    pub type MakePolicy = fn(&Options) -> Result<Pipeline, PolicyError>;
}

/// What looks for problems that do not end the app: the [`Check`](checks::Check) trait, and the built-in checks.
pub mod checks {
    pub use hapscope_checks::{
        BeforeConsent, Check, Cleartext, Clipped, DeadRoute, Experiment, Invariant, Leak, LostData, LostInput,
        LowContrast, MainThreadWork, MemoryGrowth, MissingResource, Move, NoLabel, Overlap, SecretInLog, SmallTarget,
        SwallowedError, UnhandledRejection,
    };
    pub use hapscope_datahub::{Advice, Finding, FindingGroup, Level, Mark, Wording};
}

/// What a policy or a check can read: the [`Hub`](record::Hub), with the screen, the graph, coverage, faults and logs.
pub mod record {
    pub use hapscope_datahub::{
        ActionKey, Answerer, Choice, CodeMap, Component, Coverage, Decision, Direction, DrawnText, Event, Fault,
        FaultGroup, FaultKind, Handler, Hub, LogLevel, LogLine, NetworkCondition, NetworkStart, NetworkState, Outline,
        PageGraph, Point, Rect, Request, Screen, Shape, Sign, SignKind, SourceMaps, SourcePosition, State, StateId,
        StaticGraph, Step, StopReason, Survey, SystemEvent, Transition, UiElement, ui,
    };
}

/// Probes of one's own, which log or time whatever they choose. `examples/sensitive_calls.rs` is a whole program.
pub mod probe {
    pub use hapscope_instrument::{CallSite, FunctionSite, Probe, Watch};

    pub use crate::cli::add_probe as add;
}

/// The parts of results: of a run's summary, a campaign, a comparison of policies, and the doctor's tests.
pub mod results {
    pub use hapscope_datahub::{CaseSummary, TestCase, TestStatus, TestsSummary};
    pub use hapscope_datahub::{
        CheckSummary, FaultSummary, FindingSummary, InventedLines, Objection, PrivacySummary, Ratio, RequestSummary,
        ScriptResult, Usage,
    };
    pub use hapscope_datahub::{Confirmation, ConfirmationStatus, LibraryPlace, SharedFault};
    pub use hapscope_reporter::{Fate, FileChange, Noise, Problem};
    pub use hapscope_runner::SavedScript;
    pub use hapscope_runner::campaign::CampaignRow;
    pub use hapscope_runner::compare::{Measured, PolicyComparison, Trial, TrialOutcome};
    pub use hapscope_runner::doctor::{Diagnosis, Status};
}

/// Scripts and usages as files.
pub mod script {
    pub use hapscope_scenarios::generate::{Chooser, Download, Usage};
    pub use hapscope_scenarios::{Matching, Plan, SCHEMA, Tool};

    pub use crate::library::{export_script as export, write_generated as write};
}

/// What a [`Session`] is asked and answers, and the ways to reach one.
pub mod live {
    pub use hapscope_live::mcp::serve as serve_mcp;
    pub use hapscope_live::socket::{Address, Listener};
    pub use hapscope_live::{Answer, Outcome, Request, Service, Theme, check_picture_file, write_picture};

    pub use crate::library::session_address;
}

/// The virtual device as a phone for other tools, and what is read from any device.
pub mod device {
    pub use hapscope_executor::Capture;

    pub use crate::library::inspect;
    pub use hapscope_hdc_shim::{Agent, Clock, Mishap, Mishaps, Options, VirtualDevice, client};

    pub use crate::library::Served;
}

/// Results as text for a terminal.
pub mod text {
    pub use hapscope_datahub::plural;
    pub use hapscope_reporter::terminal::*;
}
