//! Tests of the instrumenter through its public face.

mod bjc;
mod copy;
mod engine;
mod files;
mod graph;
mod reach;
mod specs;
mod support;
mod watching;
