//! Parameters that many routes take.

use serde::Deserialize;
use utoipa::IntoParams;

use crate::model::{AppUser, ReleaseId, Revision, TemplateId};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(super) struct TemplatePath {
    /// The template's id, or its slug.
    #[param(value_type = String)]
    pub id: TemplateId,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(super) struct ReleasePath {
    /// The template's id, or its slug.
    #[param(value_type = String)]
    pub id: TemplateId,
    pub release: ReleaseId,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct RevisionQuery {
    /// The current revision, unless given.
    #[param(value_type = Option<i64>)]
    pub revision: Option<Revision>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct UserQuery {
    /// The app's own id for a person, percent-encoded. A pass stands for its own user.
    #[param(value_type = Option<String>, min_length = 1, max_length = 200)]
    pub user: Option<AppUser>,
}
