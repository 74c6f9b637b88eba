//! What every config must satisfy, whatever its schema, and how a refusal is worded.

use bytes::Bytes;
use bytesize::ByteSize;
use serde_json::Value;

use crate::memory::{Crowded, count_values, tree_cost, with_trees};
use crate::merge::{Bounds, Excess, PatchError};
use crate::model::{Code, Config, FieldError, Problem, Reference, json, single_line};
use crate::settings::Settings;

pub const MAX_FIELD_ERRORS: usize = 100;
/// The other values of a request that brings a config.
const AROUND_A_CONFIG: usize = 1024;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Invalid {
    #[error("{}", over_the_limit(*.0, *.1))]
    Over(Excess, Bounds),
    #[error(
        "Operation {step} (counting from 0) fails at {path:?}: {reason}. Read the config, and correct the patch."
    )]
    Patch { step: usize, path: String, reason: String },
    /// There is at least one.
    #[error("The config is not valid at {:?}: {}. Mend what `errors` lists, and send it again.", .0[0].path, .0[0].message)]
    Fields(Vec<FieldError>),
}

impl From<Invalid> for Problem {
    fn from(error: Invalid) -> Self {
        let detail = error.to_string();
        match error {
            Invalid::Over(..) => Code::TooLarge.because(detail),
            Invalid::Patch { .. } => Code::PatchFailed.because(detail),
            Invalid::Fields(errors) => {
                Code::InvalidConfig.because(detail).with(|details| details.errors = errors)
            }
        }
    }
}

/// Why a text was not taken as a config.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error(transparent)]
    Malformed(Problem),
    #[error("{}", over_the_limit(Excess::Bytes, *.0))]
    TooLarge(Bounds),
    #[error(transparent)]
    Crowded(#[from] Crowded),
}

impl From<Unreadable> for Problem {
    fn from(error: Unreadable) -> Self {
        match error {
            Unreadable::Malformed(problem) => problem,
            Unreadable::TooLarge(_) => Code::TooLarge.because(error.to_string()),
            Unreadable::Crowded(crowded) => crowded.into(),
        }
    }
}

fn over_the_limit(excess: Excess, bounds: Bounds) -> String {
    match excess {
        Excess::Bytes => format!("The config is over the limit of {} (max_config_size). Move large values into files.", ByteSize(bounds.bytes as u64)),
        Excess::Depth => format!("The config nests more than the limit of {} levels (max_config_depth). Flatten it.", bounds.depth),
        Excess::PathBytes => format!(
            "The paths of the config's values add up to more than the limit of {} (eight times max_config_size). Use shorter keys.",
            ByteSize(bounds.path_bytes() as u64)
        ),
        Excess::Work => "The patch removes too much from large objects or arrays, one step at a time. Send a merge patch, or the whole config.".to_owned(),
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub config: Bounds,
    name_length: usize,
}

impl From<&Settings> for Limits {
    fn from(settings: &Settings) -> Self {
        let bytes = usize::try_from(settings.max_config_size.as_u64()).unwrap_or(usize::MAX);
        Self {
            config: Bounds { bytes, depth: settings.max_config_depth },
            name_length: settings.max_name_length,
        }
    }
}

/// Reading what was sent. These are the edge, and so refuse with a [`Problem`].
impl Limits {
    /// The limit is on a config's compact form, so a body gets room for indentation.
    pub fn body_bytes(&self) -> usize {
        self.config.bytes.saturating_mul(2).saturating_add(64 << 10)
    }

    pub fn too_large(&self) -> Problem {
        Invalid::Over(Excess::Bytes, self.config).into()
    }

    pub fn name(&self, name: &str) -> Result<String, Problem> {
        let most = self.name_length;
        match name.trim().chars().nth(most) {
            None => single_line("name", name, most),
            Some(_) => Err(Code::TooLarge.because(format!(
                "`name` is over the limit of {most} characters (max_name_length). Shorten it."
            ))),
        }
    }

    /// A whole config, as compact text. `what` names the source in a refusal.
    pub async fn read(&self, what: &'static str, bytes: Bytes) -> Result<Config, Unreadable> {
        let text = self.parse(what, bytes, |value| Config::from_value(&value)).await?;
        // More than a request could have brought is refused here, and not kept waiting.
        match text.as_str().len() > self.body_bytes() {
            true => Err(Unreadable::TooLarge(self.config)),
            false => Ok(text),
        }
    }

    /// Parses `bytes` in their turn. What `keep` makes of the tree must hold no large part of it.
    pub async fn read_with<T: Send + 'static>(
        &self,
        what: &'static str,
        bytes: Bytes,
        keep: impl FnOnce(Value) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        self.parse(what, bytes, keep).await?
    }

    async fn parse<T: Send + 'static>(
        &self,
        what: &'static str,
        bytes: Bytes,
        keep: impl FnOnce(Value) -> T + Send + 'static,
    ) -> Result<T, Unreadable> {
        // Both counts are of bytes that the compact form has too, so they need no tree.
        let most = self.body_bytes();
        if count_values(&bytes) > self.config.bytes.saturating_add(AROUND_A_CONFIG)
            || (bytes.len() > most && bare_bytes(&bytes) > most)
        {
            return Err(Unreadable::TooLarge(self.config));
        }
        let cost = tree_cost(&bytes);
        let parse = move || json::parse(what, &bytes).map(keep).map_err(Unreadable::Malformed);
        with_trees(cost, parse).await?
    }
}

/// About the least that a saved file comes to, without indentation, UTF-16's zeros and escapes.
fn bare_bytes(json: &[u8]) -> usize {
    let count = |wanted: fn(&&u8) -> bool| json.iter().filter(wanted).count();
    count(|byte| **byte > b' ').saturating_sub(5 * count(|byte| **byte == b'\\'))
}

impl Limits {
    /// For a config or a merge patch, before anything is worked out from it. Returns its paths' bytes.
    pub fn check_shape(&self, value: &Value) -> Result<usize, Invalid> {
        self.config.check_shape(value, 0).map_err(|excess| Invalid::Over(excess, self.config))
    }

    /// The text of a config that is within every limit. It is about `bytes` long.
    pub fn text_of(&self, config: &Value, bytes: usize) -> Result<Config, Invalid> {
        self.check_shape(config)?;
        self.within_size(Config::with_room_for(bytes, config))
    }

    pub fn within_size(&self, text: Config) -> Result<Config, Invalid> {
        match text.as_str().len() > self.config.bytes {
            true => Err(Invalid::Over(Excess::Bytes, self.config)),
            false => Ok(text),
        }
    }

    pub fn failed_patch(&self, error: PatchError) -> Invalid {
        match error {
            PatchError::Over(excess) => Invalid::Over(excess, self.config),
            PatchError::Failed { step, path, reason } => Invalid::Patch { step, path, reason },
        }
    }
}

pub fn check_is_object(config: &Value) -> Result<(), Invalid> {
    let error = || FieldError::new("", "must be a JSON object").by_rule("type", None);
    refuse_if_any((!config.is_object()).then(error))
}

pub fn dangling(Reference { at, path, is_folder }: Reference) -> FieldError {
    let message = match path {
        Ok(path) if is_folder => {
            format!("the template has no files in {:?}; upload them first", path.as_str())
        }
        Ok(path) => format!("the template has no file {:?}; upload it first", path.as_str()),
        Err(reason) => format!("names no file: {reason}"),
    };
    FieldError::new(at, message).by_rule("missing_file", None)
}

pub fn refuse_if_any(errors: impl IntoIterator<Item = FieldError>) -> Result<(), Invalid> {
    let errors: Vec<FieldError> = errors.into_iter().take(MAX_FIELD_ERRORS).collect();
    if errors.is_empty() { Ok(()) } else { Err(Invalid::Fields(errors)) }
}
