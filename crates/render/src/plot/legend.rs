//! The legend below a picture.

use crate::scene::{Area, Colour, GREY, LETTER_WIDTH, LINE_HEIGHT, MARK, Scene, text_width};

const SWATCH: i32 = 14;
const SCALE_STEPS: i32 = 40;
const STEP_WIDTH: i32 = 4;
const KEY_GAP: i32 = 3 * LETTER_WIDTH;

/// How a cell with a counterexample is shown.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marker {
    /// Around a value that is written in.
    Frame,
    Cross,
    /// Where crosses would hide one another.
    Fill,
}

impl Marker {
    /// A cross has the size that suits a cell with so much room.
    pub(super) fn draw(self, scene: &mut Scene, area: Area, room: i32) {
        match self {
            Marker::Frame => scene.frame(area.padded(-1), 3, MARK),
            Marker::Cross => scene.cross(area.centre(), (room / 2 - 1).clamp(4, 8)),
            Marker::Fill => scene.fill(area, MARK),
        }
    }
}

pub(super) enum Key {
    Swatch(Colour, String),
    Mark(Marker, String),
    /// A bar of colours between two texts.
    Scale(String, Vec<Colour>, String),
}

impl Key {
    pub(super) fn scale(name: &str, low: u64, high: u64, colour: impl Fn(f64) -> Colour) -> Key {
        let number = |step| {
            low as f64 + high.saturating_sub(low) as f64 * f64::from(step) / f64::from(SCALE_STEPS - 1)
        };
        Key::Scale(
            format!("{name} {low}"),
            (0..SCALE_STEPS).map(number).map(colour).collect(),
            high.to_string(),
        )
    }

    fn width(&self) -> i32 {
        match self {
            Key::Swatch(_, text) | Key::Mark(_, text) => SWATCH + LETTER_WIDTH + text_width(text),
            Key::Scale(before, _, after) => {
                text_width(before) + SCALE_STEPS * STEP_WIDTH + text_width(after) + 2 * LETTER_WIDTH
            }
        }
    }

    fn draw(&self, scene: &mut Scene, x: i32, y: i32) {
        let swatch = Area::new(x, y + (LINE_HEIGHT - SWATCH) / 2, SWATCH, SWATCH);
        let text = match self {
            Key::Swatch(colour, text) => {
                scene.fill(swatch, *colour);
                scene.frame(swatch.padded(1), 1, GREY);
                text
            }
            Key::Mark(marker, text) => {
                marker.draw(scene, swatch.padded(1), SWATCH);
                text
            }
            Key::Scale(before, colours, after) => {
                scene.write((x, y), before);
                let lefts = (x + text_width(before) + LETTER_WIDTH..).step_by(STEP_WIDTH as usize);
                for (&colour, x) in colours.iter().zip(lefts) {
                    scene.fill(Area { x, width: STEP_WIDTH, ..swatch }, colour);
                }
                after
            }
        };
        scene.write((x + self.width() - text_width(text), y), text);
    }
}

/// Adds the keys to the bottom of a scene, as many to a line as fit between its margins.
pub(super) fn draw(scene: &mut Scene, keys: &[Key], margin: i32) {
    let mut x = margin;
    for key in keys {
        if x > margin && x + key.width() > scene.width - margin {
            (x, scene.height) = (margin, scene.height + LINE_HEIGHT + 4);
        }
        key.draw(scene, x, scene.height);
        scene.width = scene.width.max(x + key.width() + margin);
        x += key.width() + KEY_GAP;
    }
    scene.height += LINE_HEIGHT + 4;
}
