//! Single sign-on with a provider that says what it is told. The browser tests use a real one.

mod answers;
mod provider;
mod shell;
mod users;
