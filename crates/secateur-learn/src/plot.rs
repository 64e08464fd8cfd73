//! A model's curve as a picture.

use std::fmt::Write;

use crate::{Milestone, Model};

const LEFT: f64 = 60.0;
const RIGHT: f64 = 580.0;
const TOP: f64 = 40.0;
const BOTTOM: f64 = 290.0;

impl Model {
    /// Its [curve](Self::curve) as SVG: its strength against the games of self-play.
    pub fn plot(&self) -> String {
        let point = |milestone: &Milestone| (milestone.games() as f64, f64::from(milestone.elo()));
        let points: Vec<_> =
            [(0.0, 0.0)].into_iter().chain(self.curve().iter().map(point)).collect();
        let across = Axis::over(points.iter().map(|(games, _)| *games), [LEFT, RIGHT]);
        let up = Axis::over(points.iter().map(|(_, elo)| *elo), [BOTTOM, TOP]);
        let name = self.game().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let mut svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='620' height='340' viewBox='0 0 620 340' \
             font-family='sans-serif' font-size='12' text-anchor='middle'>\n\
             <rect width='620' height='340' fill='white'/>\n\
             <text x='320' y='22' font-size='14'>{name}: Elo gained against its earlier selves</text>\n\
             <text x='320' y='330'>games of self-play</text>\n"
        );
        for (elo, y) in up.ticks() {
            _ = writeln!(
                svg,
                "<path d='M{LEFT} {y:.1}H{RIGHT}' stroke='#ddd'/>\
                 <text x='52' y='{y:.1}' dy='4' text-anchor='end'>{elo}</text>"
            );
        }
        for (games, x) in across.ticks() {
            _ = writeln!(svg, "<text x='{x:.1}' y='308'>{games}</text>");
        }
        let mut line = String::new();
        for (x, y) in points.iter().map(|&(games, elo)| (across.place(games), up.place(elo))) {
            _ = write!(line, "{x:.1},{y:.1} ");
            _ = writeln!(svg, "<circle cx='{x:.1}' cy='{y:.1}' r='3' fill='#2a7a4b'/>");
        }
        svg + &format!(
            "<polyline points='{line}' fill='none' stroke='#2a7a4b' stroke-width='2'/>\n</svg>\n"
        )
    }
}

/// Round numbers from `first` to `last` steps, spread between two places in the picture.
struct Axis {
    step: f64,
    first: i32,
    last: i32,
    ends: [f64; 2],
}

impl Axis {
    fn over(values: impl Iterator<Item = f64>, ends: [f64; 2]) -> Self {
        let (least, most) =
            values.fold((0.0, 5.0), |(least, most), at| (at.min(least), at.max(most)));
        let rough = (most - least) / 6.0;
        let power = 10_f64.powf(rough.log10().floor().max(0.0));
        let step =
            power * [1.0, 2.0, 5.0].into_iter().find(|by| by * power >= rough).unwrap_or(10.0);
        Self { step, first: (least / step).floor() as i32, last: (most / step).ceil() as i32, ends }
    }

    fn place(&self, value: f64) -> f64 {
        let share = (value / self.step - f64::from(self.first)) / f64::from(self.last - self.first);
        self.ends[0] + share * (self.ends[1] - self.ends[0])
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, f64)> {
        let values = (self.first..=self.last).map(|steps| f64::from(steps) * self.step);
        values.map(|value| (value, self.place(value)))
    }
}
