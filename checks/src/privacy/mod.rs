//! Secrets and personal data that go where they should not.

mod cleartext;
mod consent;
mod log;

pub use self::cleartext::Cleartext;
pub use self::consent::BeforeConsent;
pub use self::log::SecretInLog;
