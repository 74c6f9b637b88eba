//! Why a token or a group cannot be read. Each message follows its name.

pub(super) const MOST_TOKENS: usize = 10_000;
pub(super) const MOST_EXTENSIONS: usize = 200;
pub(super) const MOST_STEPS: usize = 64;
pub(super) const MOST_PATH_BYTES: usize = 256;

#[derive(Debug, thiserror::Error)]
pub(super) enum Flaw {
    #[error("refers to {0:.300}, which no tokens file has; add the file that defines it")]
    Missing(String),
    #[error("refers to {0:.300}, which is a group; name one of its tokens, or its `$root`")]
    Group(String),
    #[error("leads into a cycle, {0:.1000}; give one of those a colour")]
    Cycle(String),
    #[error("leads through more than {MOST_STEPS} aliases; point it at the colour itself")]
    LongChain,
    #[error("is a colour, but refers to a token of the type {0:.40}; refer to a colour")]
    OtherType(String),
    #[error(
        "has the value {0:.200}, which is no colour; give a CSS colour, or a `colorSpace` with numbers in `components` and `alpha`"
    )]
    NoColor(String),
    #[error("has components or an alpha outside 0 to 1, in {0:.200}; scale them to that range")]
    OutOfRange(String),
    #[error("extends {0:.300}, which is no group in any tokens file; add the file that defines it")]
    MissingGroup(String),
    #[error("extends {0:.300}, which leads into a cycle; remove one `$extends`")]
    ExtendsItself(String),
    #[error(
        "is {own} here, but {theirs} in {other}; remove one of them, or if one file is dark mode, put `dark` in its name"
    )]
    Disagrees { own: String, theirs: String, other: String },
    #[error("lies inside {0}, which is a token; rename one, or make that the group's `$root`")]
    InsideToken(String),
    #[error("has a name that is empty, has a brace, or starts with `$`; rename it")]
    BadName,
    #[error("has a path of over {MOST_PATH_BYTES} bytes; shorten its names")]
    LongPath,
    #[error(
        "is over the limit of {MOST_TOKENS} tokens in all files, inherited ones included; export fewer"
    )]
    TooManyTokens,
    #[error(
        "is over the limit of {MOST_EXTENSIONS} groups with `$extends`; export the tokens themselves"
    )]
    TooManyExtensions,
}

/// A flaw of the token or group at `path`, in the source with the index `file`.
pub(super) struct Fault {
    pub file: usize,
    pub path: String,
    pub flaw: Flaw,
}
