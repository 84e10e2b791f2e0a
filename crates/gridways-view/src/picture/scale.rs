//! Colours for numbers that don't fit in their cells, and the legend that reads them back.

use colorous::Gradient;

use super::frame::{Frame, MARGIN, SMALL_TEXT};
use super::scene::{Anchor, GREY, INK, Mosaic, Rect, Rgb, Scene, Shape};
use crate::numerals::shorten;

/// What the colours stand for. On a logarithmic scale, a level is the number's logarithm.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    /// Logarithmic.
    Counts,
    /// Logarithmic, down to a share that is as good as none.
    Shares,
    Linear,
    /// Linear and quiet, to lie under paths.
    Terrain,
}

/// For an entry that is infinite.
pub const BEYOND: Rgb = [106, 61, 154];
const SHADES: usize = 128;

pub struct Scale {
    measure: Measure,
    low: f64,
    high: f64,
    /// Whether there are levels under `low`.
    is_cut: bool,
    has_infinite: bool,
    shades: Vec<Rgb>,
}

impl Scale {
    /// The scale that spans these levels, if there are any.
    pub fn new(measure: Measure, levels: impl Iterator<Item = f64>) -> Option<Self> {
        const SHARE_DECADES: f64 = 4.0;
        let mut has_infinite = false;
        let finite = levels
            .inspect(|level| has_infinite |= level.is_infinite())
            .filter(|level| level.is_finite());
        let (least, high) = finite
            .map(|level| (level, level))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .or(has_infinite.then_some((0.0, 0.0)))?;
        let low = match measure {
            Measure::Shares => least.max(high.ceil() - SHARE_DECADES),
            _ => least,
        };
        // The darkest shades are left to walls, and white to cells that hold nothing.
        let (gradient, from, to): (Gradient, _, _) = match measure {
            Measure::Terrain => (colorous::YELLOW_GREEN, 0.05, 0.75),
            _ => (colorous::YELLOW_ORANGE_RED, 0.03, 0.85),
        };
        let shade = |step| from + (to - from) * step as f64 / (SHADES - 1) as f64;
        let shades = (0..SHADES).map(|step| gradient.eval_continuous(shade(step)).into_array());
        Some(Self {
            measure,
            low,
            high,
            is_cut: least < low,
            has_infinite,
            shades: shades.collect(),
        })
    }

    pub fn colour(&self, level: f64) -> Rgb {
        if level.is_infinite() {
            return BEYOND;
        }
        self.shades[(self.fraction(level) * (SHADES - 1) as f64).round() as usize]
    }

    fn fraction(&self, level: f64) -> f64 {
        let span = self.high - self.low;
        if span > 0.0 { ((level - self.low) / span).clamp(0.0, 1.0) } else { 0.5 }
    }

    /// Adds the legend under the grid, and makes room for it.
    pub fn legend(&self, scene: &mut Scene, frame: &Frame) {
        let width = frame.area.width.clamp(320.0, 480.0);
        let bar = Rect { x: frame.area.x + 12.0, y: scene.height + 4.0, width, height: 12.0 };
        let tiles =
            if self.high > self.low { self.shades.clone() } else { vec![self.colour(self.low)] };
        scene.shapes.push(Shape::Mosaic(Mosaic { area: bar, cols: tiles.len(), tiles }));
        let label = |scene: &mut Scene, (x, y): (f32, f32), text: String| {
            scene.line(vec![(x, y), (x, y + 4.0)], 1.0, GREY);
            scene.text(text, (x, y + 14.0), Anchor::Middle, SMALL_TEXT, INK);
        };
        for level in self.ticks() {
            let cut = if self.is_cut && level == self.low { "≤" } else { "" };
            label(
                scene,
                bar.at(self.fraction(level) as f32, 1.0),
                cut.to_owned() + &self.name(level),
            );
        }
        let mut right = bar.x + width;
        if self.has_infinite {
            let swatch = Rect { x: right + 36.0, width: 24.0, ..bar };
            scene.polygon(swatch.outline(), BEYOND);
            label(scene, swatch.at(0.5, 1.0), "∞".into());
            right = swatch.x + swatch.width;
        }
        scene.width = scene.width.max(right + 2.0 * MARGIN);
        scene.height = bar.y + bar.height + 20.0 + MARGIN;
    }

    fn is_logarithmic(&self) -> bool {
        matches!(self.measure, Measure::Counts | Measure::Shares)
    }

    /// Both ends, and the round levels that are clear of them.
    fn ticks(&self) -> Vec<f64> {
        let span = self.high - self.low;
        if span <= 0.0 {
            return vec![self.low];
        }
        let unit = 10f64.powf((span / 5.0).log10().floor());
        let steps = [1.0, 2.0, 5.0, 10.0].map(|factor| factor * unit);
        let step = steps.into_iter().find(|step| span / step <= 5.0).unwrap_or(span);
        let step = if self.is_logarithmic() { step.max(1.0) } else { step };
        let round = (0..6).map(|index| ((self.low / step).ceil() + f64::from(index)) * step);
        let inner = round.filter(|&level| (0.16..=0.84).contains(&self.fraction(level)));
        [self.low].into_iter().chain(inner).chain([self.high]).collect()
    }

    fn name(&self, level: f64) -> String {
        let text = match level {
            _ if !self.is_logarithmic() => format!("{level:.9}"),
            -3.0..6.0 => format!("{:.9}", 10f64.powf(level)),
            _ => format!("{:.9}e{}", 10f64.powf(level - level.floor()), level.floor()),
        };
        let trim = |text: &str| {
            let (digits, exponent) = text.split_at(text.find('e').unwrap_or(text.len()));
            let digits = if digits.contains('.') { digits.trim_end_matches('0') } else { digits };
            digits.trim_end_matches('.').to_owned() + exponent
        };
        trim(&shorten(&trim(&text), 6))
    }
}
