//! A bad batch changes nothing, and its refusal names every bad file and the way out.

use serde_json::json;
use zip::CompressionMethod::Deflated;

use super::rig::{Rig, assert_mentions, paths, replaced};
use crate::public::published::picture;
use crate::support::batch::{files, png, stickers, zip, zip_with};

on_every_store!(&[] =>
    every_bad_file_is_named_whatever_the_order,
    a_lottie_needs_its_images_from_the_batch_or_the_template,
    a_damaged_archive_is_refused,
    an_image_must_be_whole_and_within_the_limit_on_pixels,
);
on_every_store!(&[("max_file_size", "1KiB"), ("max_batch_files", "4"), ("max_batch_size", "3KiB")] =>
    limits_are_refused_with_their_name_and_value,
);

async fn every_bad_file_is_named_whatever_the_order(rig: Rig) {
    let id = rig.chat_room().await;
    let bad = files([
        ("../up.png", png("")),
        ("/etc/root.png", png("")),
        ("C:\\drive.png", png("")),
        ("café.png", png("")),
        ("cafe\u{301}.png", png("")),
        ("empty.gif", vec![]),
        ("icons/a.png", png("")),
        ("icons/a.webp", png("")),
        ("stickers", b"a file, where there is a folder".into()),
        ("text.png", b"this is no image".into()),
    ]);
    let mut batch = [stickers(1), bad].concat();

    let forwards = rig.a.fails(rig.a.upload(&id, "base=1", &batch), "invalid_batch").await;
    batch.reverse();
    let backwards =
        rig.a.fails(rig.a.upload_zip(&id, "base=1", zip(&batch)), "invalid_batch").await;

    let outside = ["../up.png", "/etc/root.png", "C:\\drive.png"];
    let inside = ["café.png", "empty.gif", "icons/a.webp", "stickers/0.png", "text.png"];
    assert_eq!(paths(&forwards["error"], "files"), [&outside[..], &inside].concat());
    assert_eq!(forwards["error"], backwards["error"]);
    rig.assert_untouched(&id).await;
    assert_eq!(rig.objects("blobs").await, [""; 0]);

    let sloppy = files([("theme.json", b"{\n  \"colors\": {\n]".into()), ("a.svg", vec![])]);
    let job = rig.a.fails(rig.a.upload(&id, "base=1", &sloppy), "invalid_batch").await;
    assert_eq!(paths(&job["error"], "files"), ["a.svg", "theme.json"]);
    assert_mentions(&job["error"]["files"][1], &["line 3 column 1"]);
    rig.a
        .fails(rig.a.upload(&id, "base=1", &files([(".DS_Store", vec![])])), "invalid_batch")
        .await;
}

async fn an_image_must_be_whole_and_within_the_limit_on_pixels(rig: Rig) {
    let id = rig.chat_room().await;
    let gif = picture("moving.gif");
    // The last is large enough to wait for its turn.
    let batch = files([
        ("cut.png", png("")[..45].to_vec()),
        ("huge.gif", [&gif[..6], &[0xff; 4], &gif[10..]].concat()),
        ("padded.jpg", [&picture("photo.jpg")[..], &[0; 2 << 20]].concat()),
    ]);

    let job = rig.a.fails(rig.a.upload(&id, "base=1", &batch), "invalid_batch").await;

    assert_eq!(paths(&job["error"], "files"), ["cut.png", "huge.gif"]);
    let [cut, huge] = [0, 1].map(|n| &job["error"]["files"][n]);
    assert_eq!([&cut["rule"], &huge["rule"]], ["damaged_image", "too_many_pixels"]);
    assert_mentions(&huge["message"], &["65535 by 65535", "40 megapixels"]);
    rig.assert_untouched(&id).await;
}

async fn a_lottie_needs_its_images_from_the_batch_or_the_template(rig: Rig) {
    let id = rig.chat_room().await;
    let assets = json!([{"u": "images/", "p": "img_0.png"}, {"u": "images/", "p": "img_1.png"}]);
    let lottie = json!({"v": "5.7.0", "fr": 30, "w": 8, "h": 6, "assets": assets, "layers": []});
    let batch = files([
        ("animations/gift.json", lottie.to_string().into()),
        ("animations/images/img_0.png", png("0")),
    ]);

    let job = rig.a.fails(rig.a.upload(&id, "base=1", &batch), "invalid_batch").await;
    assert_mentions(&job["error"]["detail"], &["gift.json", "needs animations/images/img_1.png,"]);

    let image = files([("animations/images/img_1.png", png("1"))]);
    rig.a.succeeds(rig.a.upload(&id, "base=1", &image)).await;
    let removing = rig.a.upload(&id, "base=2&remove=animations/images/img_1.png", &batch);
    rig.a.fails(removing, "invalid_batch").await;
    rig.a.succeeds(rig.a.upload(&id, "base=2", &batch)).await;
    assert_eq!(
        rig.a.read(&id).await.1,
        json!({"animations": {"gift": "asset:animations/gift.json"}})
    );
}

async fn a_damaged_archive_is_refused(rig: Rig) {
    const SIZE: u32 = 0x0003_0201;
    let id = rig.chat_room().await;
    let pair = zip(&files([("a.bin", b"first".into()), ("b.bin", b"second".into())]));
    let zeros = zip_with(&files([("a.bin", vec![0; SIZE as usize])]), Deflated);
    let declaring = |size: u32| replaced(zeros.clone(), &SIZE.to_le_bytes(), &size.to_le_bytes());
    for (archive, wanted) in [
        (vec![], "not a ZIP"),
        (pair[..pair.len() - 30].to_vec(), "cut short"),
        (replaced(pair.clone(), b"first", b"fir5t"), "\\\"a.bin\\\" cannot be used"),
        (replaced(pair.clone(), b"b.bin", b"a.bin"), "twice"),
        (declaring(10), "larger than"),
        (declaring(SIZE + 1), "size"),
    ] {
        let job = rig.a.fails(rig.a.upload_zip(&id, "base=1", archive), "invalid_batch").await;
        assert_mentions(&job["error"]["detail"], &[wanted]);
    }
    rig.assert_untouched(&id).await;
}

async fn limits_are_refused_with_their_name_and_value(rig: Rig) {
    let id = rig.chat_room().await;
    let sized = |sizes: &[usize]| -> Vec<_> {
        sizes.iter().enumerate().map(|(n, size)| (format!("{n}.bin"), vec![0; *size])).collect()
    };
    let (file, count, batch) = (
        ["max_file_size", "1.0 KiB"],
        ["max_batch_files", "4 files"],
        ["max_batch_size", "3.0 KiB"],
    );
    for (sizes, wanted) in
        [(&[1025][..], file), (&[1; 5], count), (&[1; 90], count), (&[1024, 1024, 1024, 1], batch)]
    {
        let upload = rig.a.upload_zip(&id, "base=1", zip_with(&sized(sizes), Deflated));
        assert_mentions(rig.a.fails(upload, "too_large").await, &wanted);
    }
    for (sizes, wanted) in [(&[1025][..], file), (&[1; 90], count), (&[1000; 20], batch)] {
        let refusal = rig.a.upload(&id, "base=1", &sized(sizes)).await.problem(413, "too_large");
        assert_mentions(refusal, &wanted);
    }
    rig.assert_untouched(&id).await;
    rig.a.succeeds(rig.a.upload(&id, "base=1", &sized(&[1024, 1024, 1023, 1]))).await;
}
