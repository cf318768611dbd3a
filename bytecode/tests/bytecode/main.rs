//! The reader, the translator and the decompiler, on bytecode from our own assembler.

mod engine;
mod hostile;
mod instructions;
mod packages;
