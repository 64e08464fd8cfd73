//! A comparison as a picture: leaves against depth, and bars beside it.

use super::report::{amount, reach, rules};
use super::{Comparison, Curve, Series};
use crate::draw::palette::{BEST, CUT, DEEP, GRID, MAX, QUIET};
use crate::draw::{Canvas, Drawing, Font, INK, Pen, Point};
use crate::text::{grouped, leaves};

const MARGIN: f64 = 24.0;
const TOP: f64 = 124.0;
const BOTTOM: f64 = 490.0;
/// The plot's left and right edges.
const PLOT: Point = (104.0, 560.0);
const PANEL_WIDTH: f64 = 400.0;
const BAR_ROW: f64 = 28.0;
const LONGEST_BAR: f64 = 160.0;

const TITLE: Font = Font::new(20.0, INK).bold();
const HEADING: Font = Font::new(15.0, INK).bold();
const LABEL: Font = Font::new(14.0, INK);
const SMALL: Font = Font::new(12.5, QUIET);

pub fn draw(comparison: &Comparison) -> Drawing {
    let mut canvas = Canvas::default();
    canvas.text((MARGIN, 44.0), &comparison.title, TITLE);
    canvas.text((MARGIN, 68.0), &rules(comparison), SMALL);

    let has_plot = comparison.depths.len() > 1;
    let left = if has_plot { PLOT.1 + 48.0 } else { MARGIN };
    let end = panel(&mut canvas, comparison, (left, TOP - 20.0));
    if has_plot {
        canvas.text((MARGIN, TOP - 20.0), &super::report::heading(comparison), HEADING);
        plot(&mut canvas, comparison, PLOT, (TOP, BOTTOM));
    }
    let width = (left + PANEL_WIDTH).max(MARGIN + TITLE.width(&comparison.title)) + MARGIN;
    let height = if has_plot { end.max(BOTTOM + 44.0) } else { end } + MARGIN;
    canvas.finish((width, height), &comparison.title)
}

/// Draws the bars of the orderings and of the algorithms, and gives the height at which they end.
fn panel(canvas: &mut Canvas, comparison: &Comparison, (left, top): Point) -> f64 {
    let has_plot = comparison.depths.len() > 1;
    let series = comparison.series.iter().map(|series| {
        let last = series.leaves[series.leaves.len() - 1];
        let (length, figure) = if has_plot {
            (series.depth_on_budget as f64, reach(comparison, series))
        } else {
            (last, amount(last))
        };
        Bar {
            name: series.name.in_words(comparison.kind).to_owned(),
            look: has_plot.then(|| look(series)),
            length,
            figure,
        }
    });
    let heading = if has_plot {
        format!("Depth reached on {}", leaves(comparison.budget))
    } else {
        "Leaves read, by ordering".to_owned()
    };
    let next = bars(canvas, (left, top), &heading, &series.collect::<Vec<_>>());

    let costs = comparison.algorithms.iter().map(|cost| Bar {
        name: cost.algorithm.to_string(),
        look: None,
        length: cost.leaves,
        figure: amount(cost.leaves),
    });
    let heading = format!(
        "Leaves read at depth {}, by algorithm",
        comparison.depths[comparison.depths.len() - 1]
    );
    bars(canvas, (left, next + 48.0), &heading, &costs.collect::<Vec<_>>())
}

/// A line's pen, and the number of corners of its marker.
type Look = (Pen, u8);

/// The two limits are broad and pale, so that a line that runs along one stays visible.
fn look(series: &Series) -> Look {
    match series.name {
        Curve::Minimax => (Pen::new("#c3c9d1", 9.0), 0),
        Curve::Minimum => (Pen::new("#a9dcc6", 9.0).dashed("1 13"), 0),
        Curve::Best => (Pen::new(BEST, 2.0), 12),
        Curve::Worst => (Pen::new(CUT, 2.0).dashed("7 6"), 3),
        Curve::Estimate => (Pen::new(DEEP, 2.0).dashed("2 5"), 5),
        Curve::Left => (Pen::new("#1d5fa8", 2.0), 4),
    }
}

fn curve(canvas: &mut Canvas, points: &[Point], markers: &[Point], (pen, corners): Look) {
    canvas.line(points, pen);
    for &(x, y) in markers.iter().filter(|_| corners > 0) {
        let corner = |k| {
            let (sin, cos) = (std::f64::consts::TAU * f64::from(k) / f64::from(corners)).sin_cos();
            (x + 5.5 * sin, y - 5.5 * cos)
        };
        let fill = if corners == 5 { "white" } else { pen.colour() };
        canvas.polygon(
            &(0..corners).map(corner).collect::<Vec<_>>(),
            fill,
            Pen::new(pen.colour(), 1.2),
        );
    }
}

/// The plot with its legend beneath, to fit a page of this width. A single depth has bars.
pub fn alone(comparison: &Comparison, width: f64) -> String {
    const ENTRY: Point = (150.0, 26.0);
    let mut canvas = Canvas::default();
    if comparison.depths.len() < 2 {
        let end = panel(&mut canvas, comparison, (0.0, MARGIN));
        return canvas.finish((PANEL_WIDTH, end + MARGIN), &comparison.title).svg();
    }
    let bottom = (width * 0.45).clamp(260.0, 440.0);
    plot(&mut canvas, comparison, (72.0, width - 16.0), (16.0, bottom));
    let columns = ((width / ENTRY.0) as usize).clamp(1, comparison.series.len());
    let mut y = bottom + 52.0;
    for row in comparison.series.chunks(columns) {
        y += ENTRY.1;
        for (column, series) in row.iter().enumerate() {
            let x = (width - ENTRY.0 * columns as f64) / 2.0 + ENTRY.0 * column as f64 + 6.0;
            let middle = y - 5.0;
            curve(
                &mut canvas,
                &[(x, middle), (x + 30.0, middle)],
                &[(x + 15.0, middle)],
                look(series),
            );
            canvas.text((x + 42.0, y), series.name.in_words(comparison.kind), LABEL);
        }
    }
    canvas.finish((width, y + 12.0), &comparison.title).svg()
}

fn plot(canvas: &mut Canvas, comparison: &Comparison, (left, right): Point, (top, bottom): Point) {
    let depths = &comparison.depths;
    let (first, last) = (depths[0], depths[depths.len() - 1]);
    let most = comparison
        .series
        .iter()
        .flat_map(|series| &series.leaves)
        .fold(10.0, |most, &leaves| leaves.max(most));
    let decades = most.log10().ceil();
    let x = |depth: usize| left + (right - left) * (depth - first) as f64 / (last - first) as f64;
    let y = |leaves: f64| bottom - (bottom - top) * leaves.log10() / decades;

    for count in (0..=decades as u32).map(|decade| 10u64.pow(decade)) {
        let y = y(count as f64);
        canvas.line(&[(left, y), (right, y)], Pen::new(GRID, 1.0));
        canvas.text((left - 12.0, y + 4.0), &grouped(count), SMALL.flush_right());
    }
    for depth in (first..=last).step_by((last - first).div_ceil(14)) {
        canvas.text((x(depth), bottom + 22.0), &depth.to_string(), SMALL.centred());
    }
    canvas.text((f64::midpoint(left, right), bottom + 44.0), "depth n", LABEL.centred());

    let budget = y(comparison.budget as f64);
    if (top..=bottom).contains(&budget) {
        canvas.line(&[(left, budget), (right, budget)], Pen::new(INK, 1.0).dashed("10 4 1 4"));
        canvas.text((left + 2.0, budget - 6.0), "budget", SMALL);
    }
    let mut series: Vec<&Series> = comparison.series.iter().collect();
    series.sort_by_key(|series| look(series).1 > 0);
    for series in series {
        let points: Vec<Point> = depths
            .iter()
            .zip(&series.leaves)
            .map(|(&depth, &leaves)| (x(depth), y(leaves)))
            .collect();
        curve(canvas, &points, &points, look(series));
    }
}

struct Bar {
    name: String,
    /// Of the line that it is the legend for.
    look: Option<Look>,
    length: f64,
    figure: String,
}

/// Draws bars under a heading, and gives the height at which they end.
fn bars(canvas: &mut Canvas, (left, mut y): Point, heading: &str, bars: &[Bar]) -> f64 {
    canvas.text((left, y), heading, HEADING);
    let longest = bars.iter().fold(1.0, |longest, bar| bar.length.max(longest));
    for bar in bars {
        y += BAR_ROW;
        if let Some(look) = bar.look {
            curve(
                canvas,
                &[(left + 4.0, y - 5.0), (left + 36.0, y - 5.0)],
                &[(left + 20.0, y - 5.0)],
                look,
            );
        }
        let (start, length) = (left + 160.0, LONGEST_BAR * bar.length / longest);
        canvas.text((start - 10.0, y), &bar.name, LABEL.flush_right());
        canvas.rectangle((start, y - 14.0), (length.max(1.0), 18.0), MAX, Pen::new(QUIET, 1.0));
        canvas.text((start + length + 7.0, y), &bar.figure, LABEL);
    }
    y
}
