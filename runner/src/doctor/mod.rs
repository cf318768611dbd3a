//! Testing each link between this computer and a device, and saying how to mend a broken one.

mod checkup;
mod diagnosis;
mod links;
mod record;

pub use self::checkup::{Checkup, Variation};
pub use self::diagnosis::{Diagnoses, Diagnosis, Status};
pub use self::links::{check_device, check_tools, describe};
pub use self::record::Record;
