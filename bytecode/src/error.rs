//! Why bytecode is refused.

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(
        "it is encrypted, as a store's packages are, or it is no Ark bytecode; \
         get an unencrypted build from the app's maker, or explore the installed app on a phone"
    )]
    Encrypted,
    #[error("it is static ArkTS, which has another instruction set; explore the app on a phone or an emulator")]
    Static,
    #[error("it is bytecode of version {0}, from before API 9; explore the app on a phone or an emulator")]
    TooOld(String),
    #[error("it is of the FA model, and only the Stage model runs here; explore the installed app on a phone")]
    FaModel,
    #[error("it has a bundle of code for each page; build it with compileMode esmodule, or explore it on a phone")]
    Bundles,
    #[error("{0}")]
    Unreadable(String),
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
    #[error("it uses the instruction {0:#x}, which is deprecated or newer than this hapscope")]
    Instruction(u16),
    #[error("it is beyond a limit of hapscope's: {0}")]
    TooLarge(&'static str),
    #[error("{place}: {cause}")]
    In { place: String, cause: Box<Error> },
}

/// What a piece of work may still spend. A file can point at the same bytes any number of times, so its size bounds
/// nothing by itself.
pub(crate) struct Budget {
    left: usize,
    of: &'static str,
}

impl Budget {
    pub fn new(left: usize, of: &'static str) -> Self {
        Self { left, of }
    }

    pub fn spend(&mut self, amount: usize) -> Result<()> {
        self.left = self.left.checked_sub(amount).ok_or(Error::TooLarge(self.of))?;
        Ok(())
    }
}
