//! A tuning curve, laid out for the page. Places are in hundredths of the plot's width and height.

use crate::curves::Curve;
use serde::Serialize;

#[derive(Serialize)]
pub struct Plot {
    title: String,
    presses: usize,
    /// The presses that are used at the foot of the plot, and at its top.
    least: usize,
    most: usize,
    largest: String,
    points: Vec<Point>,
}

#[derive(Serialize)]
struct Point {
    x: f64,
    y: f64,
    value: String,
    saved: usize,
    lost: usize,
    is_now: bool,
    is_suggested: bool,
}

impl Plot {
    pub fn new(curve: &Curve) -> Self {
        let used = || curve.values.iter().map(|point| curve.used_at(point));
        let (least, most) = (used().min().unwrap_or(0), used().max().unwrap_or(0));
        let (rate, largest) = (
            curve.units_per_second,
            curve.values.last().map_or(0, |last| last.value),
        );
        let share = |part: f64, whole: f64| (1000.0 * part / whole.max(1.0)).round() / 10.0;
        let points = curve.values.iter().map(|point| Point {
            x: share(point.value as f64, largest as f64),
            y: share((curve.used_at(point) - least) as f64, (most - least) as f64),
            value: rate.length(point.value),
            saved: point.saved.count,
            lost: point.lost.count,
            is_now: curve.now.contains(&point.value),
            is_suggested: curve.suggested == Some(point.value),
        });
        Self {
            title: curve.title(),
            presses: curve.presses,
            least,
            most,
            largest: rate.length(largest),
            points: points.collect(),
        }
    }
}
