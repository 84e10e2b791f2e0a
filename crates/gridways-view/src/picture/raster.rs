//! A scene as a PNG.

use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform,
};

use super::glyphs;
use super::scene::{Anchor, Mosaic, Point, Rgb, Scene, Shape};

/// A scene up to this size gets two pixels a unit, to stay sharp on slides and fine screens.
const DOUBLED_UP_TO: f32 = 1200.0;

pub fn render(scene: &Scene) -> Vec<u8> {
    let zoom = if scene.width.max(scene.height) <= DOUBLED_UP_TO { 2.0 } else { 1.0 };
    let (width, height) = ((scene.width * zoom).ceil() as u32, (scene.height * zoom).ceil() as u32);
    let mut pixmap = Pixmap::new(width, height).expect("a scene has margins and a bounded size");
    pixmap.fill(Color::WHITE);
    let mut canvas = Canvas { pixmap, zoom };
    scene.shapes.iter().for_each(|shape| canvas.draw(shape));
    let pixels = canvas.pixmap.data().as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]);
    encode(&pixels.collect::<Vec<_>>(), width as usize)
}

/// Pixels, row by row, as a PNG file.
pub fn encode(pixels: &[Rgb], width: usize) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(png::ColorType::Rgb);
    let written =
        encoder.write_header().and_then(|mut png| png.write_image_data(pixels.as_flattened()));
    written.expect("the pixels fill their rows, and memory takes any write");
    file
}

struct Canvas {
    pixmap: Pixmap,
    zoom: f32,
}

impl Canvas {
    fn draw(&mut self, shape: &Shape) {
        let zoomed = Transform::from_scale(self.zoom, self.zoom);
        match *shape {
            Shape::Mosaic(ref mosaic) => self.lay(mosaic),
            Shape::Polygon { ref corners, colour } => self.fill(through(corners), colour),
            Shape::Disc { centre, radius, colour } => {
                self.fill(PathBuilder::from_circle(centre.0, centre.1, radius), colour);
            }
            Shape::Line { ref points, width, colour, opacity } => {
                self.stroke(through(points), width, &paint(colour, opacity), zoomed);
            }
            Shape::Text { ref text, at, anchor, size, colour } => {
                let before = match anchor {
                    Anchor::Start => 0.0,
                    Anchor::Middle => 0.5,
                    Anchor::End => 1.0,
                };
                let placed = zoomed
                    .pre_translate(at.0 - before * size * glyphs::width(text), at.1)
                    .pre_scale(size / glyphs::EM, size / glyphs::EM)
                    .pre_translate(0.0, -glyphs::DIGIT_HEIGHT / 2.0);
                self.stroke(glyphs::strokes(text), glyphs::PEN, &paint(colour, 1.0), placed);
            }
        }
    }

    fn lay(&mut self, mosaic: &Mosaic) {
        let area = mosaic.area;
        let [left, top, width, height] =
            [area.x, area.y, area.width, area.height].map(|units| (units * self.zoom) as usize);
        let stride = self.pixmap.width() as usize;
        let pixels = self.pixmap.data_mut().as_chunks_mut().0;
        for y in 0..height {
            let tiles = &mosaic.tiles[y * mosaic.rows() / height * mosaic.cols..];
            for (x, pixel) in pixels[(top + y) * stride + left..][..width].iter_mut().enumerate() {
                let [r, g, b] = tiles[x * mosaic.cols / width];
                *pixel = [r, g, b, u8::MAX];
            }
        }
    }

    fn fill(&mut self, path: Option<Path>, colour: Rgb) {
        let zoomed = Transform::from_scale(self.zoom, self.zoom);
        if let Some(path) = path {
            self.pixmap.fill_path(&path, &paint(colour, 1.0), FillRule::Winding, zoomed, None);
        }
    }

    fn stroke(&mut self, path: Option<Path>, width: f32, paint: &Paint, placed: Transform) {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let pen = Stroke { width, line_cap, line_join, ..Stroke::default() };
        if let Some(path) = path {
            self.pixmap.stroke_path(&path, paint, &pen, placed, None);
        }
    }
}

fn through(points: &[Point]) -> Option<Path> {
    let (mut path, &(x, y)) = (PathBuilder::new(), points.first()?);
    path.move_to(x, y);
    points[1..].iter().for_each(|&(x, y)| path.line_to(x, y));
    path.finish()
}

fn paint([r, g, b]: Rgb, opacity: f32) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(r, g, b, (opacity * 255.0) as u8);
    paint
}
