use std::io::{Cursor, Write};

use super::identify::{inspect, medium_of};
use super::kind::UNKNOWN;
use crate::model::{FileError, Sha256};
use crate::theme::slots::Medium;

/// A file's type and size.
type Verdict = Result<(&'static str, Option<(u32, u32)>), FileError>;

fn verdict(path: &str, bytes: &[u8]) -> Verdict {
    let exists = |path: &str| path == "animations/images/café.png";
    let (sha256, verdict) = inspect(&path.parse().unwrap(), bytes, exists).unwrap();
    assert_eq!(sha256, Sha256::of(bytes));
    verdict.map(|kind| (kind.content_type, kind.dimensions))
}

fn kind(content_type: &'static str, width: u32, height: u32) -> Verdict {
    Ok((content_type, Some((width, height))))
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn lottie(asset: &str) -> String {
    format!(r#"{{"v":"5.7.0","fr":30,"w":80,"h":60,"assets":[{{"id":"a"}},{asset}],"layers":[]}}"#)
}

#[test]
fn content_decides_a_rasters_type_and_size() {
    let png = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x03\0\0\0\x02\x08\x02\0\0\0crc!";
    let metadata = [&b"\xff\xe1\xff\xff"[..], &[0; 0xfffd]].concat().repeat(10);
    let avif = b"\0\0\0\x10ftypavif\0\0\0\0\0\0\0\x30meta\0\0\0\0\0\0\0\x24iprp\0\0\0\x1cipco\0\0\0\x14ispe\0\0\0\0\0\0\0\x03\0\0\0\x02";
    for (content_type, bytes) in [
        ("image/png", [png, &b"\0\0\0\x04IDATacTL"[..]].concat()),
        ("image/apng", [png, &b"\0\0\0\x08acTL"[..]].concat()),
        ("image/jpeg", [b"\xff\xd8", &metadata[..], b"\xff\xc0\0\x11\x08\0\x02\0\x03"].concat()),
        ("image/jpeg", b"\xff\xd8\xff\xfe\0\x03a\xff\xff\xff\xc2\0\x11\x08\0\x02\0\x03".to_vec()),
        ("image/gif", b"GIF89a\x03\0\x02\0\0\0\0;".to_vec()),
        ("image/webp", b"RIFF\x16\0\0\0WEBPVP8X\x0a\0\0\0\0\0\0\0\x02\0\0\x01\0\0".to_vec()),
        ("image/avif", avif.to_vec()),
    ] {
        assert_eq!(verdict("any.jpg", &bytes), kind(content_type, 3, 2));
    }
    assert!(verdict("cut.png", &png[..18]).unwrap_err().message.contains("damaged"));
}

#[test]
fn an_svg_is_known_behind_whatever_editors_put_first() {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="24px" height="12"/>"#;
    let doctype = r#"<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "x" [<!ENTITY ns "y">]>"#;
    for prologue in ["", "\u{feff}", "<?xml version=\"1.0\"?>\r\n", "\n<!-- <a> -->", doctype] {
        let saved = format!("{prologue}{svg}");
        assert_eq!(verdict("a.svg", saved.as_bytes()), kind("image/svg+xml", 24, 12), "{saved}");
    }
    assert_eq!(verdict("a.svg", &utf16(svg)), kind("image/svg+xml", 24, 12));
    assert!(verdict("a.svg", format!("<html>{svg}</html>").as_bytes()).is_err());
}

#[test]
fn an_svgs_size_comes_from_its_lengths_or_its_view_box() {
    for (attributes, dimensions) in [
        (r#"width="1in" height="36pt""#, Some((96, 48))),
        (r#"width="100%" height="100%" viewBox="0,0, 30 20""#, Some((30, 20))),
        (r#"width="60" viewBox="0 0 30 20""#, Some((60, 40))),
        (r#"width="60" viewBox="0 0 0 0""#, None),
        ("", None),
    ] {
        let svg = format!("<svg {attributes}></svg>");
        assert_eq!(verdict("a.svg", svg.as_bytes()).unwrap().1, dimensions, "{svg}");
    }
}

#[test]
fn a_lottie_needs_the_images_that_it_names() {
    for asset in [
        r#"{"u":"images/","p":"cafe\u0301.png"}"#,
        r#"{"u":"/images/","p":"café.png"}"#,
        r#"{"u":"../animations/images","p":"café.png"}"#,
        r#"{"u":"","p":"data:image/png;base64,AAAA","e":1}"#,
        r#"{"u":"images/","p":"caf%C3%A9.png"}"#,
        r#"{"u":"//cdn.example/","p":"a.png"}"#,
        r#"{"u":"https://cdn.example/","p":"a.png"}"#,
    ] {
        for saved in [lottie(asset).into_bytes(), utf16(&lottie(asset))] {
            assert_eq!(verdict("animations/a.json", &saved), kind("application/json", 80, 60));
        }
    }
    let lacking = format!("\u{feff}{}", lottie(r#"{"u":"images/","p":"img_0.png"}"#));
    let refusal = verdict("animations/a.json", lacking.as_bytes()).unwrap_err().message;
    assert!(refusal.contains("animations/images/img_0.png"), "{refusal}");
}

#[test]
fn an_animation_that_no_player_could_read_is_refused() {
    let whole = lottie("{}");
    for broken in ["", &whole[..30], &format!("// gift\n{whole}")] {
        let refusal = verdict("animations/a.json", broken.as_bytes()).unwrap_err().message;
        assert!(refusal.contains("line 1 column"), "{refusal}");
    }
    let odd = whole.replace("80", "[80, {}]");
    assert_eq!(verdict("animations/a.json", odd.as_bytes()).unwrap().1, None);
    let quoted = whole.replace("80", "\"80\"");
    assert_eq!(verdict("animations/a.json", quoted.as_bytes()), kind("application/json", 80, 60));
}

#[test]
fn other_files_are_kept_and_nothing_that_a_browser_would_run_gets_its_type() {
    for (path, bytes, content_type) in [
        ("LICENSE", &b"BM Studio grants you"[..], UNKNOWN),
        ("page.html", b"<!DOCTYPE html><script></script>", UNKNOWN),
        ("empty.txt", b"", UNKNOWN),
        ("notes.json", b"{ // mine", UNKNOWN),
        ("tokens.json", br#"{"w": "wide"}"#, "application/json"),
        ("scan.tif", b"II+\0\x08\0\0\0\x10\0\0\0\0\0\0\0", "image/tiff"),
        ("brand.woff2", b"wOF2OTTO\0\0\0\0", "font/woff2"),
        ("ding.mp3", b"ID3\x04\0\0\0\0\0\0\0\0", "audio/mpeg"),
    ] {
        assert_eq!(verdict(path, bytes), Ok((content_type, None)), "{path}");
    }
    assert!(verdict("a.PNG", b"").unwrap_err().message.contains("empty"));
}

#[test]
fn a_packed_lottie_has_its_type_and_size() {
    let mut tgs = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    tgs.write_all(lottie("{}").as_bytes()).unwrap();
    assert_eq!(verdict("a.tgs", &tgs.finish().unwrap()), kind("application/x-tgsticker", 80, 60));
    for inner in ["animations/gift.json", "a/gift.json"] {
        let mut archive = zip::ZipWriter::new_stream(Cursor::new(Vec::new()));
        for (name, text) in [("manifest.json", "{}".into()), (inner, lottie("{}"))] {
            archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            archive.write_all(text.as_bytes()).unwrap();
        }
        let bytes = archive.finish().unwrap().into_inner().into_inner();
        assert_eq!(verdict("a.lottie", &bytes), kind("application/zip+dotlottie", 80, 60));
    }
    assert_eq!(verdict("a.tgs", b"\x1f\x8b\x08 cut"), Ok((UNKNOWN, None)));
}

#[test]
fn an_svg_is_shown_only_in_its_namespace() {
    for (svg, medium) in [
        (r#"<svg xmlns="NS"/>"#, Medium::Still),
        (r#"<s:svg xmlns:s="NS"/>"#, Medium::Still),
        (r#"<!DOCTYPE svg [<!ENTITY ns "NS">]><svg xmlns="&ns;"/>"#, Medium::Still),
        (r#"<svg xmlns="NS"><animateTransform/></svg>"#, Medium::MovingImage),
        (r#"<svg xmlns:s="NS"/>"#, Medium::Other),
    ] {
        let svg = svg.replace("NS", "http://www.w3.org/2000/svg");
        assert_eq!(medium_of(&"a.svg".parse().unwrap(), svg.as_bytes()).unwrap(), medium, "{svg}");
    }
}
