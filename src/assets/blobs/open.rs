//! Turns `storage_url` into a store.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use object_store::aws::{AmazonS3Builder, AmazonS3ConfigKey};
use object_store::local::LocalFileSystem;
use object_store::path::Path;
use object_store::prefix::PrefixStore;
use object_store::{ClientConfigKey, RetryConfig};
use url::Url;

use super::backend::Backend;
use crate::settings::Settings;

const DAY: Duration = Duration::from_secs(24 * 3600);
pub(super) const LOCAL_PART_SIZE: usize = 1 << 20;
const S3_SMALLEST_PART: usize = 5 << 20;
/// S3 takes 10,000; the rest allows for an archive's own overhead.
const S3_MOST_PARTS: u64 = 8000;

pub(super) fn backend(settings: &Settings) -> Result<Backend> {
    let Some(url) = &settings.storage_url else {
        return local(settings.data_dir.join("assets"), settings);
    };
    match url.scheme() {
        "file" => local(
            url.to_file_path().map_err(|()| {
                anyhow!("`storage_url` must name an absolute folder, as in file:///srv/assets")
            })?,
            settings,
        ),
        "s3" => s3(url, settings),
        other => bail!("`storage_url` must start with file:// or s3://, not {other}://"),
    }
}

fn local(folder: PathBuf, settings: &Settings) -> Result<Backend> {
    let unusable = || format!("cannot keep assets in {}", folder.display());
    std::fs::create_dir_all(&folder).with_context(unusable)?;
    let store = LocalFileSystem::new_with_prefix(&folder).with_context(unusable)?.with_fsync(true);
    Ok(Backend {
        store: Box::new(store),
        name: folder.display().to_string(),
        folder: Some(folder),
        part_size: LOCAL_PART_SIZE,
        stall_timeout: settings.stall_timeout,
    })
}

fn s3(url: &Url, settings: &Settings) -> Result<Backend> {
    ensure!(
        url.username().is_empty() && url.password().is_none() && url.port().is_none(),
        "`storage_url` takes only s3://bucket/prefix; keys and the endpoint go in AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and AWS_ENDPOINT"
    );
    let bucket =
        url.host_str().context("`storage_url` needs a bucket, as in s3://bucket/prefix")?;
    let prefix = Path::from_url_path(url.path()).context("`storage_url` has a bad prefix")?;
    let builder = AmazonS3Builder::from_env()
        .with_bucket_name(bucket)
        // Both time limits cover a whole download, however slow its reader. We bound each wait.
        .with_retry(RetryConfig { max_retries: 4, retry_timeout: DAY, ..RetryConfig::default() })
        .with_config(AmazonS3ConfigKey::Client(ClientConfigKey::Timeout), "1day");
    check_access(&builder, settings)?;

    let store = builder.build().context("the AWS_* variables are not valid")?;
    let part_size = usize::try_from(settings.max_batch_size.as_u64() / S3_MOST_PARTS)?;
    Ok(Backend {
        store: Box::new(PrefixStore::new(store, prefix)),
        name: url.to_string(),
        folder: None,
        part_size: part_size.max(S3_SMALLEST_PART),
        stall_timeout: settings.stall_timeout,
    })
}

/// Catches at start what would otherwise fail, obscurely, at the first request.
pub(super) fn check_access(builder: &AmazonS3Builder, settings: &Settings) -> Result<()> {
    let value = |key| builder.get_config_value(&key).unwrap_or_default();
    let has_keys = !value(AmazonS3ConfigKey::AccessKeyId).is_empty()
        && !value(AmazonS3ConfigKey::SecretAccessKey).is_empty();
    ensure!(
        has_keys || settings.storage_instance_credentials,
        "S3 needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY; or set `storage_instance_credentials` to use the machine's own role"
    );
    let is_plain = [AmazonS3ConfigKey::Endpoint, AmazonS3ConfigKey::S3Endpoint]
        .into_iter()
        .any(|key| value(key).starts_with("http://"));
    ensure!(
        !is_plain || value(AmazonS3ConfigKey::Client(ClientConfigKey::AllowHttp)) != "false",
        "the S3 endpoint is not https; set AWS_ALLOW_HTTP=true if that is intended"
    );
    Ok(())
}
