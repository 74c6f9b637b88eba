use bytes::Bytes;
use futures_util::{StreamExt, TryStreamExt, stream};
use object_store::aws::AmazonS3Builder;
use tempfile::TempDir;
use uuid::Uuid;

use super::{Blobs, Error, ObjectKey, bulk, open};
use crate::model::{BlobKey, Code, JobId, Sha256};
use crate::settings::Settings;

const PART: usize = open::LOCAL_PART_SIZE;

fn local_store() -> (TempDir, Blobs) {
    let folder = TempDir::new().unwrap();
    let data_dir = ("data_dir".to_owned(), folder.path().display().to_string());
    let blobs = Blobs::open(&Settings::load(None, [data_dir]).unwrap()).unwrap();
    (folder, blobs)
}

fn files_in(folder: &TempDir) -> usize {
    let entries = walkdir::WalkDir::new(folder.path()).into_iter();
    entries.filter(|entry| entry.as_ref().unwrap().file_type().is_file()).count()
}

#[tokio::test]
async fn objects_read_back_whole_on_both_sides_of_the_part_size() {
    let (_folder, blobs) = local_store();
    for size in [0, 10, PART - 1, PART, 2 * PART + 1] {
        let bytes: Vec<u8> = (0..size).map(|at| (at % 251) as u8).collect();
        let key = BlobKey { sha256: Sha256::of(&bytes), generation: Uuid::new_v4() };
        let chunks = bytes.chunks(70_001).map(|chunk| Ok(Bytes::copy_from_slice(chunk)));
        blobs.write::<Error>(key, stream::iter(chunks)).await.unwrap();

        let chunks: Vec<_> = blobs.read(key, None).await.unwrap().try_collect().await.unwrap();
        assert!(chunks.concat() == bytes, "{size} bytes");
    }
}

#[test]
fn files_are_flushed_together_only_where_a_failure_would_be_reported() {
    for old in ["3.10.0-1160.el7.x86_64", "4.19.0", "5.4.0-150-generic", "5.7.19\n", "", "linux"] {
        assert!(!bulk::reports_failed_flushes(old), "{old}");
    }
    for new in ["5.8", "5.8.0-rc1", "5.10.0-28-amd64\n", "6.1.0", "10.0.1"] {
        assert!(bulk::reports_failed_flushes(new), "{new}");
    }
}

#[tokio::test]
async fn blobs_written_together_read_back_and_leave_no_drafts() {
    let (folder, blobs) = local_store();
    let blob = |n: u8| BlobKey { sha256: Sha256::of(&[n]), generation: Uuid::nil() };
    let all = || (0..50).map(|n| (blob(n), Bytes::from(vec![n]))).collect();

    tokio::try_join!(blobs.write_together(all()), blobs.write_together(all())).unwrap();

    for n in 0..50 {
        let chunks: Vec<_> = blobs.read(blob(n), None).await.unwrap().try_collect().await.unwrap();
        assert_eq!(chunks.concat(), [n]);
    }
    assert_eq!(files_in(&folder), 50);
}

#[tokio::test]
async fn a_write_that_breaks_off_leaves_nothing() {
    let (folder, blobs) = local_store();
    let start = stream::iter([Ok(Bytes::from(vec![7; 3 * PART]))]);
    let body = start.chain(stream::iter([Err(Code::MalformedBody.because("Cut off."))]));

    let refusal = blobs.write(ObjectKey::Staging(JobId::generate()), body).await.unwrap_err();
    blobs.settle().await;

    assert_eq!((refusal.code, files_in(&folder)), (Code::MalformedBody, 0));
}

#[tokio::test]
async fn the_marker_is_absent_until_written() {
    let (_folder, blobs) = local_store();
    assert_eq!(blobs.read_marker().await.unwrap(), None);
    blobs.write_marker("ours").await.unwrap();
    assert_eq!(blobs.read_marker().await.unwrap().as_deref(), Some("ours"));
}

#[test]
fn only_our_own_objects_are_recognised() {
    let blob = BlobKey { sha256: Sha256::of(b"a"), generation: Uuid::new_v4() };
    let job = JobId::generate();
    let derived = crate::model::DerivedKey { source: blob.sha256, sha256: Sha256::of(b"b") };
    for key in [ObjectKey::Blob(blob), ObjectKey::Derived(derived), ObjectKey::Staging(job)] {
        assert_eq!(ObjectKey::from_path(&key.path()), Some(key));
    }
    for foreign in ["staging/notes.txt".to_owned(), format!("staging/old/{job}")] {
        assert_eq!(ObjectKey::from_path(&foreign.into()), None);
    }
}

#[test]
fn s3_without_keys_or_without_tls_is_refused_unless_asked_for() {
    let settings = Settings::load(None, []).unwrap();
    let refusal = |builder| open::check_access(&builder, &settings).unwrap_err().to_string();
    assert!(refusal(AmazonS3Builder::new()).contains("AWS_ACCESS_KEY_ID"));

    let plain = AmazonS3Builder::new()
        .with_access_key_id("key")
        .with_secret_access_key("secret")
        .with_endpoint("http://127.0.0.1:9000");
    assert!(refusal(plain.clone()).contains("AWS_ALLOW_HTTP"));
    open::check_access(&plain.with_allow_http(true), &settings).unwrap();
}
