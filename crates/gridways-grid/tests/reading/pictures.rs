//! PNG, PGM and PBM.

use gridways_grid::{Grid, Reader};
use png::{BitDepth, ColorType};

use crate::{read, refusal, show};

pub fn png(
    (rows, cols): (usize, usize),
    (colour, depth): (ColorType, BitDepth),
    data: &[u8],
    set_up: impl FnOnce(&mut png::Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, cols as u32, rows as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    set_up(&mut encoder);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    file
}

/// The grey levels of a picture of one row, with `#` before those of walls.
fn levels(grid: &Grid) -> String {
    let mark = |col| if grid.is_open((0, col)) { "" } else { "#" };
    let level = |col| format!("{}{}", mark(col), grid.value((0, col)).unwrap());
    (0..grid.cols()).map(level).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_colour_type_becomes_grey_on_white() {
    use {BitDepth::*, ColorType::*};
    for (kind, data, expected) in [
        ((Grayscale, One), &[0b1010_0000][..], "255 #0 255"),
        ((Grayscale, Two), &[0b0110_1100], "#85 170 255"),
        ((Grayscale, Eight), &[0, 127, 128], "#0 #127 128"),
        ((Grayscale, Sixteen), &[0, 255, 127, 255, 128, 0], "#255 #32767 32768"),
        ((GrayscaleAlpha, Eight), &[0, 255, 0, 0, 0, 100], "#0 255 155"),
        ((Rgb, Eight), &[255, 0, 0, 0, 255, 0, 0, 0, 255], "#76 150 #29"),
        ((Rgba, Eight), &[0, 0, 0, 0, 0, 0, 0, 255, 9, 9, 9, 255], "255 #0 #9"),
    ] {
        assert_eq!(levels(&read(&Reader::new(), png((1, 3), kind, data, |_| {}))), expected);
    }
    let palette = png((1, 3), (Indexed, Two), &[0b0001_1000], |encoder| {
        encoder.set_palette(&[255u8, 255, 255, 0, 0, 0, 0, 0, 0][..]);
        encoder.set_trns(&[255u8, 255, 0][..]);
    });
    assert_eq!(levels(&read(&Reader::new(), palette)), "255 #0 255");
    let keyed =
        png((1, 3), (Grayscale, Eight), &[0, 7, 9], |encoder| encoder.set_trns(&[0u8, 7][..]));
    assert_eq!(levels(&read(&Reader::new(), keyed)), "#0 255 #9");
}

#[test]
fn an_interlaced_picture_is_put_in_order() {
    // The encoder can't interlace, so the passes of a 2x2 picture are written as a chunk of data.
    let mut info = png::Info::with_size(2, 2);
    info.interlaced = true;
    let mut passes = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut passes, &[0, 201, 0, 202, 0, 3, 204]).unwrap();
    let mut file = Vec::new();
    let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &passes.finish().unwrap()).unwrap();
    drop(writer);
    assert_eq!(show(&read(&Reader::new(), file)), "201 202 / # 204");
}

#[test]
fn netpbm_plain_and_raw() {
    for (bytes, expected) in [
        (&b"P1\n# note\n3 1\n01 0\n"[..], "255 #0 255"),
        (b"P4 3 1\n\x5f", "255 #0 255"),
        (b"P2 3 1 # note\n2\n0 1 2", "#0 1 2"),
        (b"P5 3 1 255\n\n \xff", "#10 #32 255"),
        (b"P5 2 1 1000#note\n\x01\xf3\x01\xf4", "#499 500"),
    ] {
        assert_eq!(levels(&read(&Reader::new(), bytes)), expected);
    }
    assert_eq!(show(&read(&Reader::new(), b"P4 1 2\n\x80\x7f")), "# / 255");
}

#[test]
fn the_threshold_moves_the_line() {
    let picture = "P2 3 1 255 0 205 254";
    assert_eq!(levels(&read(&Reader::new().threshold(206), picture)), "#0 #205 254");
    assert_eq!(levels(&read(&Reader::new().threshold(0), picture)), "0 205 254");
    refusal(&Reader::new().threshold(300), picture, "0 to 255");
    refusal(&Reader::new().wall("#"), picture, "grey level");
}

#[test]
fn damaged_pictures_are_refused() {
    let whole = png((20, 20), (ColorType::Grayscale, BitDepth::Eight), &[7; 400], |_| {});
    refusal(&Reader::new(), &whole[..50], "cut short");
    let mut liar = whole.clone();
    liar[16..24].copy_from_slice(&[0, 0, 0xea, 0x60, 0, 0, 0xea, 0x60]);
    refusal(&Reader::new(), liar, "60000x60000");
    refusal(&Reader::new(), "P5 60000 60000 255\nabc", "only 3 follow");
    refusal(&Reader::new(), "P5 1 1 50\nz", "white is 50");
    refusal(&Reader::new(), "P1 1 2 0 1 1", "more follows");
    refusal(&Reader::new(), "P2 0 2 9", "the width is 0");
}
