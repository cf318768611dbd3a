//! The `hapscope` program.

/// Parsing source and layouts is mostly small allocations, at which the systems' own allocators are slow.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    hapscope::main()
}
