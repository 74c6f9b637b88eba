use std::io::Cursor;
use std::time::Duration;

use image::codecs::gif::{GifEncoder, Repeat};
use image::codecs::webp::WebPDecoder;
use image::{
    AnimationDecoder, Delay, DynamicImage, Frame, GenericImageView, ImageFormat, Rgb, RgbImage,
    Rgba, RgbaImage,
};

use png::DisposeOp;

use super::{Check, Error, memory_to_render, render};
use crate::assets::images;
use crate::model::Width;

const NARROW: Width = Width::ALL[0];

fn check(file: &[u8]) -> Result<(), Error> {
    Check::new(file).run()
}

fn picture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/pictures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn saved(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn noise(width: u32, height: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| Rgb([x * y * 31, x * 17, y * 53].map(|it| it as u8)))
}

fn rendition(file: &[u8]) -> DynamicImage {
    image::load_from_memory_with_format(&render(file, NARROW).unwrap(), ImageFormat::WebP).unwrap()
}

#[track_caller]
fn assert_near(found: Rgba<u8>, expected: [u8; 4]) {
    let is_near = found.0.iter().zip(expected).all(|(found, it)| found.abs_diff(it) <= 6);
    assert!(is_near, "{found:?} is not {expected:?}");
}

fn flat_png(set_up: impl FnOnce(&mut png::Info), colour: png::ColorType, pixel: &[u8]) -> Vec<u8> {
    let (mut info, mut file) = (png::Info::with_size(2, 2), Vec::new());
    info.color_type = colour;
    set_up(&mut info);
    let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    writer.write_image_data(&pixel.repeat(4)).unwrap();
    writer.finish().unwrap();
    file
}

fn animated_png(disposals: &[DisposeOp; 2]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 2);
    encoder.set_animated(2, 5).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for (disposal, grey) in disposals.iter().zip([0, 255]) {
        writer.set_dispose_op(*disposal).unwrap();
        writer.write_image_data(&[grey; 4]).unwrap();
    }
    writer.finish().unwrap();
    file
}

/// A square that crosses a clear canvas, and then rests.
fn moving_gif(width: u32, repeat: Option<Repeat>) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = GifEncoder::new_with_speed(&mut file, 30);
    if let Some(repeat) = repeat {
        encoder.set_repeat(repeat).unwrap();
    }
    for (third, milliseconds) in [(0, 50), (2, 70), (2, 900)] {
        let pixel = |x, _| Rgba(if x * 3 / width == third { [255, 0, 0, 255] } else { [0; 4] });
        let delay = Delay::from_saturating_duration(Duration::from_millis(milliseconds));
        let frame = Frame::from_parts(RgbaImage::from_fn(width, 12, pixel), 0, 0, delay);
        encoder.encode_frame(frame).unwrap();
    }
    drop(encoder);
    file
}

#[test]
fn a_file_that_is_cut_short_anywhere_in_its_pixels_is_damaged() {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, WebP};
    let stills = [Png, Jpeg, Gif, WebP, Bmp].map(|format| saved(noise(64, 64), format));
    let animated_webp = render(&moving_gif(30, None), NARROW).unwrap();
    for (n, file) in stills.iter().chain([&animated_webp]).enumerate() {
        assert_eq!(check(file), Ok(()), "{n}");
        for kept in [file.len() / 2, file.len() * 9 / 10] {
            assert_eq!(check(&file[..kept]), Err(Error::Damaged), "{n} at {kept}");
        }
    }
    for (file, lost) in
        [(moving_gif(300, None), 8), (picture("photo.avif"), 8), (picture("photo.jpg"), 30)]
    {
        assert_eq!(check(&file), Ok(()));
        assert_eq!(check(&file[..file.len() - lost]), Err(Error::Damaged));
    }
}

#[test]
fn a_png_with_converted_line_ends_is_refused() {
    let png = saved(noise(4, 4), ImageFormat::Png);
    for signature in [&b"\x89PNG\n\x1a\n"[..], b"\x89PNG\r\n\x1a\r\n"] {
        assert_eq!(check(&[signature, &png[8..]].concat()), Err(Error::TakenForText));
    }
}

#[test]
fn what_browsers_show_whole_is_not_damaged() {
    let [png, jpeg, gif] =
        [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif].map(|it| saved(noise(40, 30), it));
    for (why, file) in [
        ("no IEND", png[..png.len() - 12].to_vec()),
        ("bytes after the end", [&png[..], b"more"].concat()),
        ("no end marker", jpeg[..jpeg.len() - 2].to_vec()),
        ("stray bytes and no end", [&jpeg[..20], b"ab", &jpeg[20..jpeg.len() - 2]].concat()),
        ("fill bytes", [&jpeg[..2], b"\xff\xff", &jpeg[2..]].concat()),
        ("no trailer", gif[..gif.len() - 1].to_vec()),
    ] {
        assert_eq!(check(&file), Ok(()), "{why}");
        assert!(render(&file, NARROW).is_ok(), "{why}");
    }
    assert_eq!(check(&picture("icon.ico")), Ok(()));
}

#[test]
fn a_progressive_jpeg_is_damaged_wherever_it_is_cut() {
    let file = picture("photo.jpg");
    let end = file.windows(2).rposition(|marker| marker == b"\xff\xd9").unwrap();
    (end - 150..end).for_each(|kept| assert_eq!(check(&file[..kept]), Err(Error::Damaged)));
}

#[test]
fn what_only_browsers_draw_rightly_passes_and_has_no_rendition() {
    let gif = moving_gif(30, None);
    let with_canvas = |side: u8| [&gif[..6], &[side, 0, side, 0], &gif[10..]].concat();
    let before_the_end = |part: &[u8]| [&gif[..gif.len() - 1], part, b";"].concat();
    for (why, file) in [
        ("frames outside the canvas", with_canvas(1)),
        ("no canvas", with_canvas(0)),
        ("no colours", b"GIF89a\x01\0\x01\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02L\x01\0;".into()),
        ("an unknown extension", before_the_end(b"!\x42\x01a\0")),
        ("a stray zero", before_the_end(b"\0")),
        ("cleared, then restored", animated_png(&[DisposeOp::Background, DisposeOp::Previous])),
    ] {
        assert_eq!((check(&file), render(&file, NARROW)), (Ok(()), Err(Error::BeyondUs)), "{why}");
    }
    assert_eq!(images::frames(&with_canvas(1)).size, Some((30, 12)));
    let huge_frame = before_the_end(b",\0\0\0\0\x40\x1f\x40\x1f\0\x02\0");
    assert!(matches!(check(&huge_frame), Err(Error::TooManyPixels { width: 8000, .. })));
}

#[test]
fn too_many_pixels_are_refused_by_the_header_alone() {
    let mut gif = saved(noise(4, 4), ImageFormat::Gif);
    gif[6..10].copy_from_slice(&[7000u16.to_le_bytes(), 6000u16.to_le_bytes()].concat());
    let refusal = Error::TooManyPixels { width: 7000, height: 6000, most_megapixels: 40 };
    assert_eq!((check(&gif), memory_to_render(&gif, NARROW)), (Err(refusal), 0));

    let mut jpeg = saved(noise(4, 4), ImageFormat::Jpeg);
    let size_at = jpeg.windows(2).position(|marker| marker == b"\xff\xc0").unwrap() + 5;
    jpeg[size_at..size_at + 4].copy_from_slice(&14_000u16.to_be_bytes().repeat(2));
    assert!((1..32 << 20).contains(&memory_to_render(&jpeg, NARROW)));
    // Too long for its full width, but not for a rendition.
    jpeg[size_at..size_at + 4].copy_from_slice(&[16_000u16, 2600].map(u16::to_be_bytes).concat());
    assert!((100 << 20..280 << 20).contains(&memory_to_render(&jpeg, Width::ALL[3])));
    jpeg[size_at..size_at + 4].fill(0xff);
    assert!(matches!(check(&jpeg), Err(Error::TooManyPixels { most_megapixels: 210, .. })));
}

#[test]
fn a_rendition_is_never_wider_than_asked_nor_larger_than_its_source() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Tiff] {
        for (source, expected) in
            [((700, 30), (256, 11)), ((100, 300), (100, 300)), ((2100, 1), (256, 1))]
        {
            let file = saved(noise(source.0, source.1), format);
            assert_eq!(rendition(&file).dimensions(), expected, "{format:?}");
        }
    }
    assert_eq!(rendition(&saved(noise(2, 20_000), ImageFormat::Png)).dimensions(), (2, 16_383));
    assert_eq!(rendition(&saved(noise(24, 24), ImageFormat::Png)).into_rgb8(), noise(24, 24));
}

#[test]
fn a_rendition_is_upright_and_in_the_colours_of_its_profile() {
    // Stored, its bottom left is (0, 224, 200). The profile swaps red and green.
    for name in ["photo.png", "photo.tif"] {
        let upright = rendition(&picture(name));
        assert_eq!(upright.dimensions(), (8, 16));
        assert_near(upright.get_pixel(0, 0), [224, 0, 200, 255]);
    }
    let photo = rendition(&picture("photo.jpg"));
    let [red, green, ..] = photo.get_pixel(0, 0).0;
    assert!(photo.dimensions() == (8, 16) && red > 180 && green < 60, "{red} {green}");
}

#[test]
fn inks_look_as_the_printers_profile_says() {
    let [red, green, blue, _] = rendition(&picture("printed.jpg")).get_pixel(15, 4).0;
    assert!(red > 190 && green < 100 && blue < 100, "{red} {green} {blue}");
}

#[test]
fn a_pngs_gamma_counts_unless_it_means_srgb() {
    for (gamma, expected) in [(1.0, 188), (0.45455, 128)] {
        let set_up = |info: &mut png::Info| info.source_gamma = Some(png::ScaledFloat::new(gamma));
        let grey = flat_png(set_up, png::ColorType::Grayscale, &[128]);
        assert_near(rendition(&grey).get_pixel(0, 0), [expected, expected, expected, 255]);
    }
    let linear = moxcms::ColorProfile::new_gray_with_gamma(1.0).encode().unwrap();
    let set_up = |info: &mut png::Info| info.icc_profile = Some(linear.into());
    let grey = flat_png(set_up, png::ColorType::GrayscaleAlpha, &[128, 200]);
    assert_near(rendition(&grey).get_pixel(0, 0), [188, 188, 188, 200]);
}

#[test]
fn transparency_is_kept_and_hidden_colours_stay_hidden() {
    let stripe =
        |x: u32, _| Rgba(if x.is_multiple_of(2) { [255, 0, 0, 255] } else { [0, 255, 0, 0] });
    let file = saved(RgbaImage::from_fn(512, 32, stripe), ImageFormat::Png);
    assert_near(rendition(&file).get_pixel(100, 8), [255, 0, 0, 128]);
}

#[test]
fn an_animation_keeps_its_frames_their_times_and_its_loops() {
    for (width, repeat, plays) in
        [(30, None, 1), (600, Some(Repeat::Infinite), 0), (31, Some(Repeat::Finite(2)), 3)]
    {
        let made = render(&moving_gif(width, repeat), NARROW).unwrap();
        assert_eq!(images::frames(&made).plays, plays);
        // An animated WebP is a source too.
        for file in [render(&made, NARROW).unwrap(), made] {
            let frames = WebPDecoder::new(Cursor::new(file)).unwrap().into_frames();
            let seen = Vec::from_iter(frames.map(Result::unwrap).map(|frame| {
                let alpha = |x| frame.buffer().get_pixel(x, 2)[3];
                let right = width.min(256) - 3;
                (Duration::from(frame.delay()).as_millis(), alpha(2), alpha(right))
            }));
            assert_eq!(seen, [(50, 255, 0), (70, 0, 255), (900, 0, 255)]);
        }
    }
}

#[test]
fn an_animated_png_stays_animated() {
    let file = animated_png(&[DisposeOp::None; 2]);
    let frames = images::frames(&render(&file, NARROW).unwrap());
    assert_eq!((frames.count, frames.plays), (2, 5));
    assert_eq!(check(&file[..file.len() - 20]), Err(Error::Damaged));
}

#[test]
fn what_no_frame_of_a_webp_covers_is_clear() {
    let mut file = render(&animated_png(&[DisposeOp::None; 2]), NARROW).unwrap();
    // Its flags say that it is opaque, and its canvas is made wider than its frames.
    (file[20], file[24]) = (0x02, 9);
    assert_eq!(rendition(&file).get_pixel(9, 0)[3], 0);
}
