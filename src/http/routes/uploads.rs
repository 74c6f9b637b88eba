//! Uploading a batch, and following, cancelling and retrying its job.

use actix_web::http::header;
use actix_web::web::{Data, Json, Path, Payload, Query};
use actix_web::{FromRequest, HttpMessage, HttpRequest, HttpResponse, delete, get, post};
use futures_util::TryStreamExt;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use super::params::TemplatePath;
use crate::accounts::{Action, Refusal, visible};
use crate::http::auth::{AsAnyEditor, AsAnyViewer, AsEditor, AsViewer};
use crate::http::body::cut_off;
use crate::http::download::Binary;
use crate::http::idempotency::once_or;
use crate::http::origin::header_text;
use crate::http::write::{self, BaseQuery, HoldTokenHeader, IdempotencyKey, IfMatch};
use crate::http::{Services, multipart};
use crate::model::{Applied, Caller, Idempotency, Visible};
use crate::model::{Code, Job, JobId, Page, PageRequest, Result, Revision, TemplateId};
use crate::store::JobFilter;
use crate::templates;
use crate::uploads::{self, JobRecord, Upload};

pub(super) fn configure(api: &mut ServiceConfig) {
    api.service(get_upload)
        .service(create_upload)
        .service(list_template_uploads)
        .service(list_uploads)
        .service(cancel_upload)
        .service(retry_upload)
        .service(get_applied);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct JobPath {
    /// The job's id.
    job: JobId,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct UploadOptions {
    /// Holds the template while the job runs.
    exclusive: Option<bool>,
    /// Keeps the folders that are around everything, and a ZIP that is a form's only file.
    exact_paths: Option<bool>,
    /// For `themekeep apply`. The batch has `.themekeep/apply.json`, `{replaces, config, files}`, which
    /// becomes the applied folder unless `replaces` is no longer that folder's `id`. Tokens files are not read.
    apply: Option<bool>,
    /// The encoding of ZIP names that are not marked as UTF-8, as `cp437`, `cp850`, or a WHATWG label such as `gbk`.
    encoding: Option<String>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
struct Removals {
    /// Files to remove in the same revision.
    #[param(required = false)]
    remove: Vec<String>,
}

impl Removals {
    /// The `Query` extractor cannot read a name that is repeated.
    fn of(request: &HttpRequest) -> Self {
        let pairs = url::form_urlencoded::parse(request.query_string().as_bytes());
        let paths = pairs.filter(|(name, _)| name == "remove").map(|(_, path)| path.into_owned());
        Self { remove: paths.collect() }
    }
}

#[derive(ToSchema)]
#[allow(dead_code, reason = "it only describes the form in the OpenAPI document")]
struct UploadForm {
    /// Each part's `filename` is its path. The name of the field does not matter.
    #[schema(required = false)]
    files: Vec<Binary>,
    /// As in the query, for a list that is too long for it.
    #[schema(required = false)]
    remove: Vec<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Activity {
    /// Lists only the jobs that are queued or running.
    active: Option<bool>,
}

impl Activity {
    fn filter<'a>(&self, template: Option<TemplateId>, visible: &'a Visible) -> JobFilter<'a> {
        JobFilter { visible, template, active_only: self.active.unwrap_or(false) }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Seen {
    /// The job's changes win over the values that the template had at this revision.
    #[param(value_type = Option<i64>)]
    seen: Option<Revision>,
}

/// Upload a batch of files
///
/// The answer comes once the bytes are durable. The job then ends by itself, in one revision or none.
#[utoipa::path(tag = "Uploads", security(("token" = ["editor"])),
    params(TemplatePath, BaseQuery, UploadOptions, Removals, IfMatch, HoldTokenHeader, IdempotencyKey),
    request_body(content((UploadForm = "multipart/form-data"), (Binary = "application/zip"))),
    responses((status = ACCEPTED, description = "The job", body = Job)))]
#[post("/templates/{id}/uploads")]
async fn create_upload(
    caller: AsEditor,
    services: Data<Services>,
    at: Path<TemplatePath>,
    query: Query<BaseQuery>,
    options: Query<UploadOptions>,
    request: HttpRequest,
    body: Payload,
) -> Result<HttpResponse> {
    let upload = Upload {
        template: at.id,
        writer: write::writer((&services.store, at.id), &request, &caller, query.base, &[]).await?,
        exclusive: options.exclusive.unwrap_or(false),
        exact_paths: options.exact_paths.unwrap_or(false),
        is_apply: options.apply.unwrap_or(false),
        remove: Removals::of(&request).remove,
        encoding: options.into_inner().encoding,
        declared_bytes: header_text(&request, header::CONTENT_LENGTH).and_then(|n| n.parse().ok()),
    };
    let intake = &services.uploads.intake;
    let arrival = match request.content_type().to_ascii_lowercase().as_str() {
        "multipart/form-data" => {
            Box::pin(intake.receive_form(upload, multipart::parts(&request, body))).await?
        }
        // The second is what browsers on Windows call it.
        "application/zip" | "application/x-zip-compressed" => {
            Box::pin(intake.receive_zip(upload, body.map_err(cut_off))).await?
        }
        _ => Err(Code::UnsupportedMediaType.because(
            "Send the batch with `Content-Type: application/zip` or `multipart/form-data`.",
        ))?,
    };
    // A batch can take hours to arrive, so its sender's rights are decided again.
    if let Err(refusal) = AsEditor::extract(&request).await {
        intake.turn_away(arrival).await;
        return Err(refusal);
    }
    once(&services, arrival.key(), intake.accept(arrival)).await.map(accepted)
}

/// Read a job
#[utoipa::path(tag = "Uploads", security(("token" = ["viewer"])), params(JobPath),
    responses((status = OK, description = "The job", body = Job)))]
#[get("/uploads/{job}")]
async fn get_upload(
    caller: AsAnyViewer,
    services: Data<Services>,
    at: Path<JobPath>,
) -> Result<Json<Job>> {
    admit(&services, &caller, Action::Read, at.job).await.map(Json)
}

/// List a template's jobs, newest first
#[utoipa::path(tag = "Uploads", security(("token" = ["viewer"])), params(TemplatePath, Activity, PageRequest),
    responses((status = OK, description = "The jobs", body = Page<Job>)))]
#[get("/templates/{id}/uploads")]
async fn list_template_uploads(
    caller: AsViewer,
    services: Data<Services>,
    at: Path<TemplatePath>,
    query: Query<Activity>,
    page: Query<PageRequest>,
) -> Result<Json<Page<Job>>> {
    let visible = visible(&caller);
    Ok(Json(
        services.uploads.queue.jobs(query.filter(Some(at.id), &visible), page.window()?).await?,
    ))
}

/// List the jobs of every template that you can view, newest first
#[utoipa::path(tag = "Uploads", security(("token" = ["viewer"])), params(Activity, PageRequest),
    responses((status = OK, description = "The jobs", body = Page<Job>)))]
#[get("/uploads")]
async fn list_uploads(
    caller: AsAnyViewer,
    services: Data<Services>,
    query: Query<Activity>,
    page: Query<PageRequest>,
) -> Result<Json<Page<Job>>> {
    Ok(Json(
        services.uploads.queue.jobs(query.filter(None, &caller.visible), page.window()?).await?,
    ))
}

/// Cancel a queued or running job
///
/// Only its author, the holder or an admin may cancel a job that runs under a hold.
#[utoipa::path(tag = "Uploads", security(("token" = ["editor"])), params(JobPath, HoldTokenHeader, IdempotencyKey),
    responses((status = OK, description = "The job, which will change nothing", body = Job)))]
#[delete("/uploads/{job}")]
async fn cancel_upload(
    caller: AsAnyEditor,
    request: HttpRequest,
    services: Data<Services>,
    at: Path<JobPath>,
) -> Result<Json<Job>> {
    let (hold, key) = (write::hold_token(&request)?, write::idempotency(&request, &caller, &[])?);
    admit(&services, &caller, Action::Edit, at.job).await?;
    once(&services, key, services.uploads.queue.cancel(at.job, &caller, hold, key)).await.map(Json)
}

/// Run a failed job again, without new bytes
///
/// Its changes are still those against its own base.
#[utoipa::path(tag = "Uploads", security(("token" = ["editor"])), params(JobPath, Seen, HoldTokenHeader, IdempotencyKey),
    responses((status = ACCEPTED, description = "The same job, queued", body = Job)))]
#[post("/uploads/{job}/retry")]
async fn retry_upload(
    caller: AsAnyEditor,
    services: Data<Services>,
    at: Path<JobPath>,
    query: Query<Seen>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (hold, key) = (write::hold_token(&request)?, write::idempotency(&request, &caller, &[])?);
    admit(&services, &caller, Action::Edit, at.job).await?;
    let retry = services.uploads.queue.retry(at.job, query.seen, &caller, hold, key);
    once(&services, key, retry).await.map(accepted)
}

/// A hidden template's job is one that does not exist.
async fn admit(services: &Services, caller: &Caller, action: Action, id: JobId) -> Result<Job> {
    let job = services.uploads.queue.job(id).await?;
    match services.templates.gate.admit(caller, action, job.template).await {
        Err(templates::Error::Refused(Refusal::Hidden(_))) => Err(uploads::Error::NoJob(id).into()),
        verdict => Ok(verdict.map(|()| job)?),
    }
}

/// Read the folder that was last applied
///
/// It is the base from which `themekeep apply` merges the next one.
#[utoipa::path(tag = "Uploads", security(("token" = ["viewer"])), params(TemplatePath),
    responses((status = OK, description = "The folder's config and list of files", body = Applied)))]
#[get("/templates/{id}/applied")]
async fn get_applied(
    _: AsViewer,
    services: Data<Services>,
    at: Path<TemplatePath>,
) -> Result<Json<Applied>> {
    services.store.existing(at.id).await?;
    Ok(Json(services.store.applied(at.id).await?))
}

/// A repeat is answered with the same job, as it is by then.
async fn once(
    services: &Services,
    key: Option<Idempotency>,
    write: impl Future<Output = Result<Job, uploads::Error>>,
) -> Result<Job> {
    let replay = async |JobRecord { job }| services.uploads.queue.job(job).await;
    once_or(&services.store, key, Box::pin(write), replay).await
}

fn accepted(job: Job) -> HttpResponse {
    let location = format!("/api/v1/uploads/{}", job.id);
    HttpResponse::Accepted().insert_header((header::LOCATION, location)).json(job)
}
