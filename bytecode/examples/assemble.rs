//! Turns assembly on the standard input into an `.abc` file on the standard output.

use std::error::Error;
use std::io::{self, Write};

fn main() -> Result<(), Box<dyn Error>> {
    let bytes = hapscope_bytecode::assemble::assemble(&io::read_to_string(io::stdin())?)?;
    Ok(io::stdout().write_all(&bytes)?)
}
