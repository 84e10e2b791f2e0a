//! A picture as plain shapes, which both file formats can draw.

pub type Point = (f32, f32);
pub type Rgb = [u8; 3];

pub const WHITE: Rgb = [255, 255, 255];
pub const INK: Rgb = [27, 36, 48];
pub const GREY: Rgb = [104, 114, 128];
pub const WALL: Rgb = [58, 66, 80];

#[derive(Clone, Copy)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub fn square((x, y): Point, radius: f32) -> Self {
        Self { x: x - radius, y: y - radius, width: 2.0 * radius, height: 2.0 * radius }
    }

    /// The point that lies these fractions of the way across and down.
    pub fn at(self, across: f32, down: f32) -> Point {
        (self.x + across * self.width, self.y + down * self.height)
    }

    pub fn centre(self) -> Point {
        self.at(0.5, 0.5)
    }

    pub fn inset(self, by: f32) -> Self {
        let (width, height) = (self.width - 2.0 * by, self.height - 2.0 * by);
        Self { x: self.x + by, y: self.y + by, width, height }
    }

    /// The corners, and the first again.
    pub fn outline(self) -> Vec<Point> {
        [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)]
            .map(|(x, y)| self.at(x, y))
            .into()
    }
}

/// Coloured tiles, row by row.
pub struct Mosaic {
    pub area: Rect,
    pub cols: usize,
    pub tiles: Vec<Rgb>,
}

impl Mosaic {
    pub fn rows(&self) -> usize {
        self.tiles.len() / self.cols
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

pub enum Shape {
    Mosaic(Mosaic),
    Polygon {
        corners: Vec<Point>,
        colour: Rgb,
    },
    Disc {
        centre: Point,
        radius: f32,
        colour: Rgb,
    },
    /// With round ends and joins.
    Line {
        points: Vec<Point>,
        width: f32,
        colour: Rgb,
        opacity: f32,
    },
    /// `at` is halfway up the digits.
    Text {
        text: String,
        at: Point,
        anchor: Anchor,
        size: f32,
        colour: Rgb,
    },
}

/// Shapes on white, the lowest first.
pub struct Scene {
    pub width: f32,
    pub height: f32,
    pub shapes: Vec<Shape>,
}

impl Scene {
    pub fn line(&mut self, points: Vec<Point>, width: f32, colour: Rgb) {
        self.shapes.push(Shape::Line { points, width, colour, opacity: 1.0 });
    }

    pub fn polygon(&mut self, corners: Vec<Point>, colour: Rgb) {
        self.shapes.push(Shape::Polygon { corners, colour });
    }

    pub fn disc(&mut self, centre: Point, radius: f32, colour: Rgb) {
        self.shapes.push(Shape::Disc { centre, radius, colour });
    }

    pub fn text(&mut self, text: String, at: Point, anchor: Anchor, size: f32, colour: Rgb) {
        self.shapes.push(Shape::Text { text, at, anchor, size, colour });
    }
}
