//! What a jump takes and gives.

use crate::Time;
use crate::codes::codes;

codes! {
    /// What a jump pushes off from. They are tried in this order.
    #[non_exhaustive]
    pub enum JumpSource as "FGV_JUMP_" else "source is unknown" {
        /// The ground.
        Ground = 1,
        /// The ground that was left within the coyote window.
        Coyote = 2,
        /// A wall, touched now or within the wall window.
        Wall = 3,
        /// An air jump.
        Air = 4,
    }
}

/// A jump that the game should make now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JumpResult {
    /// What it pushes off from.
    pub source: JumpSource,
    /// The time since the press.
    pub waited: Time,
    /// The time since the ground or the wall was lost; 0 while touching, and for an air jump.
    pub late_by: Time,
    /// Whether the button is still down. If not, make a short hop.
    pub held: bool,
    /// The platform's velocity for a ground or coyote jump, and otherwise zero.
    pub platform_velocity: [f32; 3],
    /// The side given to [`Jump::set_wall`](crate::Jump::set_wall) for a wall jump, and otherwise 0.
    pub wall_side: i32,
}

/// One tick's facts for [`Jump::step`](crate::Jump::step). Start from `JumpInput::default()`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct JumpInput {
    /// The button went down in this tick.
    pub pressed: bool,
    /// The button went up in this tick. With `pressed`, that is a tap, so leave it false if the
    /// button went up and then down again.
    pub released: bool,
    /// The ground probe.
    pub grounded: bool,
    /// The game's own rules forbid a jump.
    pub blocked: bool,
    /// The body is about to land.
    pub landing_soon: bool,
    /// The side of the wall being touched, or 0.
    pub wall_side: i32,
    /// The velocity of the platform underfoot.
    pub platform_velocity: [f32; 3],
}

/// A [`Jump`](crate::Jump) as of its last `now`, for displays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct JumpState {
    /// Whether the body is on the ground.
    pub grounded: bool,
    /// The last instant of the request, while there is one.
    pub expires_at: Option<Time>,
    /// The last instant of coyote time, while it runs.
    pub coyote_ends_at: Option<Time>,
    /// The side of the wall that is touched, or was within the wall window; otherwise 0.
    pub wall_side: i32,
    /// The air jumps left.
    pub air_jumps: u32,
    /// The wall jumps left.
    pub wall_jumps: u32,
    /// Whether the game has blocked jumping.
    pub blocked: bool,
    /// Whether a freeze is running.
    pub frozen: bool,
}
