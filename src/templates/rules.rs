//! What every config must satisfy, whatever its schema, and how a refusal is worded.

use bytesize::ByteSize;
use serde_json::Value;

use crate::merge::{Bounds, Excess, PatchError};
use crate::model::Reference;
use crate::model::{Code, Config, FieldError, Problem, Result, single_line};
use crate::settings::Settings;

pub const MAX_FIELD_ERRORS: usize = 100;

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

impl Limits {
    /// The limit is on a config's compact form, so a body gets room for indentation.
    pub fn body_bytes(&self) -> usize {
        self.config.bytes.saturating_mul(2).saturating_add(64 << 10)
    }

    pub fn name(&self, name: &str) -> Result<String> {
        single_line("name", name, self.name_length).map_err(|problem| match problem.code {
            Code::TooLarge => problem.code.because(format!(
                "`name` is over the limit of {} characters (max_name_length). Shorten it.",
                self.name_length
            )),
            _ => problem,
        })
    }

    pub fn too_large(&self) -> Problem {
        Code::TooLarge.because(format!(
            "The config is over the limit of {} (max_config_size). Move large values into files.",
            ByteSize(self.config.bytes as u64)
        ))
    }

    fn over(&self, excess: Excess) -> Problem {
        Code::TooLarge.because(match excess {
            Excess::Bytes => return self.too_large(),
            Excess::Depth => format!("The config nests more than the limit of {} levels (max_config_depth). Flatten it.", self.config.depth),
            Excess::PathBytes => format!(
                "The paths of the config's values add up to more than the limit of {} (eight times max_config_size). Use shorter keys.",
                ByteSize(self.config.path_bytes() as u64)
            ),
            Excess::Work => "The patch removes too much from large objects or arrays, one step at a time. Send a merge patch, or the whole config.".to_owned(),
        })
    }

    /// For a config or a merge patch, before anything is worked out from it.
    pub fn check_shape(&self, value: &Value) -> Result<()> {
        self.config.check_shape(value, 0).map_err(|excess| self.over(excess))
    }

    /// The text of a config that is within every limit. It is about `bytes` long.
    pub fn text_of(&self, config: &Value, bytes: usize) -> Result<Config> {
        self.check_shape(config)?;
        let text = Config::with_room_for(bytes, config)?;
        if text.as_str().len() > self.config.bytes { Err(self.too_large()) } else { Ok(text) }
    }

    pub fn patch_problem(&self, error: PatchError) -> Problem {
        match error {
            PatchError::Over(excess) => self.over(excess),
            PatchError::Failed { step, path, reason } => Code::PatchFailed.because(format!(
                "Operation {step} (counting from 0) fails at {path:?}: {reason}. Read the config, and correct the patch."
            )),
        }
    }
}

pub fn check_is_object(config: &Value) -> Result<()> {
    let error = FieldError::new("", "must be a JSON object").by_rule("type", None);
    refuse_if_any((!config.is_object()).then_some(error).into_iter().collect())
}

pub fn dangling(Reference { at, path }: Reference) -> FieldError {
    let message = match path {
        Ok(path) => format!("the template has no file {:?}; upload it first", path.as_str()),
        Err(reason) => format!("names no file: {reason}"),
    };
    FieldError::new(at, message).by_rule("missing_file", None)
}

pub fn refuse_if_any(mut errors: Vec<FieldError>) -> Result<()> {
    errors.truncate(MAX_FIELD_ERRORS);
    let Some(FieldError { path, message, .. }) = errors.first() else { return Ok(()) };
    let detail = format!(
        "The config is not valid at {path:?}: {message}. Mend what `errors` lists, and send it again."
    );
    Err(Code::InvalidConfig.because(detail).with(|details| details.errors = errors))
}
