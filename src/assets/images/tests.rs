use proptest::prelude::*;

use super::*;

fn stripped(content_type: &str, file: &[u8]) -> Vec<u8> {
    let mut out = Vec::new();
    strip(content_type, file.to_vec(), &mut out).unwrap();
    out
}

fn segment(marker: u8, body: &[u8]) -> Vec<u8> {
    [&[0xff, marker][..], &(body.len() as u16 + 2).to_be_bytes(), body].concat()
}

#[test]
fn a_jpeg_loses_what_lies_between_its_scans_and_after_its_end() {
    let scan = [segment(0xda, b"scan"), b"\x01\xff\x00\xff\xd0\x02".to_vec()].concat();
    let (start, end, comment) = (b"\xff\xd8", b"\xff\xd9", segment(0xfe, b"by Ada"));
    let file = [start, &b"\xff"[..], &comment, &scan, &comment, &scan, end, start, &comment];
    assert_eq!(stripped("image/jpeg", &file.concat()), [start, &scan[..], &scan, end].concat());
}

#[test]
fn an_svg_loses_only_its_notes_in_any_encoding() {
    let noted = r#"<!-- Ada --><svg sodipodi:docname='ada.svg' id="é"><metadata><a>Ada</a></metadata><sodipodi:namedview/><text>é &amp; b</text></svg>"#;
    let plain = r#"<svg  id="é"><text>é &amp; b</text></svg>"#;
    let latin = |text| encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
    let declared = format!("\u{feff}<?xml version='1.0' encoding='UTF-16'?>{noted}");
    for (file, expected) in [
        (noted.into(), plain.into()),
        (format!("\u{feff}{noted}").into(), plain.into()),
        (declared.encode_utf16().flat_map(u16::to_le_bytes).collect(), plain.into()),
        (latin(noted), latin(plain)),
        (b"<svg><metadata>Ada".to_vec(), b"<svg>".to_vec()),
    ] {
        assert_eq!(stripped("image/svg+xml", &file), expected);
    }
}

#[test]
fn an_svg_is_read_by_its_namespaces_whatever_their_prefixes() {
    let drawing = |note: &str| {
        format!(
            r#"<x:svg xmlns:x="http://www.w3.org/2000/svg" xmlns:ns2="http://www.inkscape.org/namespaces/inkscape" {note}><x:g xml:space="preserve"/></x:svg>"#
        )
    };
    let noted = drawing(r#"ns2:export-filename="ada.png""#);
    assert_eq!(stripped("image/svg+xml", noted.as_bytes()), drawing("").as_bytes());
}

#[test]
fn pictures_in_an_svg_lose_their_metadata_wherever_they_are() {
    use base64::prelude::*;
    let photo = include_bytes!("../../../tests/pictures/photo.jpg").to_vec();
    let drawing = b"<svg><metadata>Ada</metadata></svg>".to_vec();
    for (kind, picture) in [("image/jpeg", photo), ("image/svg+xml", drawing)] {
        let clean = stripped(kind, &picture);
        assert_ne!(clean, picture);
        for place in [
            r#"<image href="data:img/png;base64,PICTURE"/>"#,
            r#"<g style="a: url('data:application/octet-stream;base64,PICTURE'); b: c"/>"#,
            "<style>a { b: url(data:image/jpeg;base64,PICTURE) }</style>",
            r#"<style><![CDATA[a { b: url("data:image/jpeg;base64,PICTURE") }]]></style>"#,
        ] {
            let with = |picture| place.replace("PICTURE", &BASE64_STANDARD.encode(picture));
            let public = stripped("image/svg+xml", with(&picture).as_bytes());
            assert!(public == with(&clean).as_bytes(), "{kind} in {place}");
        }
    }
}

#[test]
fn a_tiff_whose_directories_form_a_circle_is_given_up() {
    assert_eq!(stripped("image/tiff", b"II*\0\x08\0\0\0\0\0\x08\0\0\0"), b"");
}

proptest! {
    #[test]
    fn no_damage_makes_it_panic(
        sample in 0..SAMPLES.len(),
        changes in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 0..8),
        length in prop::option::of(any::<prop::sample::Index>()),
    ) {
        let (content_type, file) = SAMPLES[sample];
        let mut file = file.to_vec();
        changes.iter().for_each(|(at, byte)| *at.get_mut(&mut file) = *byte);
        file.truncate(length.map_or(file.len(), |length| length.index(file.len())));
        turned_size(&file);
        prop_assert!(stripped(content_type, &file).len() <= file.len() + 64);
    }
}

macro_rules! samples {
    ($($content_type:literal $name:literal),+) => {
        &[$(($content_type, include_bytes!(concat!("../../../tests/pictures/", $name)))),+]
    };
}

const SAMPLES: &[(&str, &[u8])] = samples!(
    "image/jpeg" "photo.jpg", "image/png" "photo.png", "image/webp" "photo.webp",
    "image/avif" "photo.avif", "image/gif" "moving.gif", "image/tiff" "photo.tif",
    "image/svg+xml" "drawing.svg", "image/x-icon" "icon.ico"
);

#[test]
fn a_clean_image_stays_as_it_is() {
    for (content_type, file) in SAMPLES {
        let clean = stripped(content_type, file);
        assert!(clean != *file && clean == stripped(content_type, &clean), "{content_type}");
    }
}
