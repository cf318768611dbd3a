//! Prints the files of a HAP as the analyses read them, and says which of them do not parse.
//!
//!     cargo run --example decompile -- APP.hap [PART_OF_A_PATH]

use std::error::Error;
use std::sync::Arc;

use hapscope_arkts::{Archive, parse};
use hapscope_bytecode::{App, Hap};

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let (package, wanted) = (args.next().ok_or("name a HAP")?, args.next().unwrap_or_default());
    let App { program, .. } = App::new(&[Arc::new(Hap::open(Archive::open(std::fs::read(package)?)?)?)]);
    for file in program.files().iter().filter(|file| file.path.contains(&wanted)) {
        let text = &program.decompiled(file).text;
        println!("// {}\n{text}", file.path);
        if let Some(error) = parse(&file.path, text).err().filter(|_| !file.path.ends_with(".json")) {
            eprintln!("{error}: {:.200}", text.lines().nth(error.line as usize - 1).unwrap_or_default());
        }
    }
    Ok(())
}
