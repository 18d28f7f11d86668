//! Reads a character body by the names of its methods, as an engine may have been built without 3D.

use crate::convert::vector;
use godot::prelude::*;

pub struct Body {
    /// The caller checks that it lives.
    node: Variant,
    is_2d: bool,
    is_on_floor: StringName,
    is_on_wall: StringName,
    get_platform_velocity: StringName,
    trust: Trust,
}

/// A body that was moved by its position reports the contacts of its old place until it slides.
#[derive(Clone, Copy)]
enum Trust {
    Full,
    /// The node was reset, so the body may have been moved.
    InDoubt,
    /// It has been moved since the slide that began at this place.
    Stale(Vector3),
}

impl Body {
    pub fn of(node: &Gd<Object>) -> Option<Self> {
        let is_2d = node.is_class("CharacterBody2D");
        (is_2d || node.is_class("CharacterBody3D")).then(|| Self {
            node: node.to_variant(),
            is_2d,
            is_on_floor: "is_on_floor".into(),
            is_on_wall: "is_on_wall".into(),
            get_platform_velocity: "get_platform_velocity".into(),
            trust: Trust::Full,
        })
    }

    pub fn doubt(&mut self) {
        self.trust = Trust::InDoubt;
    }

    /// Whether its contacts are of where it is. `delta` is the length of a tick.
    #[inline]
    pub fn is_current(&mut self, delta: f64) -> bool {
        matches!(self.trust, Trust::Full) || self.check(delta)
    }

    #[cold]
    fn check(&mut self, delta: f64) -> bool {
        if !self.node.call("is_inside_tree", &[]).booleanize() {
            return false;
        }
        let moved = self.vector("get_position_delta");
        let start = self.vector("get_global_position") - moved;
        let slid = self.vector("get_real_velocity") * delta as f32;
        // Enough for a body that is snapped to whole pixels after its slide.
        let tolerance = if self.is_2d { 1.0 } else { 0.05 };
        let has_slid =
            matches!(self.trust, Trust::Stale(old) if old.distance_to(start) > tolerance);
        let is_current = has_slid || moved.distance_to(slid) <= tolerance;
        self.trust = if is_current {
            Trust::Full
        } else {
            Trust::Stale(start)
        };
        is_current
    }

    /// Whether it is going up, and faster than a platform with this velocity would have sent it.
    pub fn outruns(&self, platform: [f32; 3]) -> bool {
        let up = self.vector("get_up_direction");
        let least = if self.is_2d { 1.0 } else { 0.01 };
        self.vector("get_velocity").dot(up) > Vector3::from_array(platform).dot(up).max(0.0) + least
    }

    fn vector(&self, method: &str) -> Vector3 {
        Vector3::from_array(vector(&self.node.call(method, &[])).unwrap_or_default())
    }

    #[inline]
    pub fn is_on_floor(&self) -> bool {
        self.node.call(&self.is_on_floor, &[]).booleanize()
    }

    #[inline]
    pub fn platform_velocity(&self) -> [f32; 3] {
        vector(&self.node.call(&self.get_platform_velocity, &[])).unwrap_or_default()
    }

    /// The side and the normal of the wall that it touches.
    #[inline]
    pub fn wall(&self) -> Option<(i32, Variant)> {
        if !self.node.call(&self.is_on_wall, &[]).booleanize() {
            return None;
        }
        let normal = self.node.call("get_wall_normal", &[]);
        let is_left = normal.try_to().is_ok_and(|normal: Vector2| normal.x > 0.0);
        Some((if is_left { -1 } else { 1 }, normal))
    }
}
