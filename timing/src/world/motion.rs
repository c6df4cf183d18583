//! How a particle moves. It takes single fields, so that every layout runs the same arithmetic.

/// The width of the box.
pub const WIDTH: f32 = 800.0;
/// The height of the box. `y` grows downward.
pub const HEIGHT: f32 = 600.0;
/// One frame, in seconds.
pub const DT: f32 = 1.0 / 60.0;
const GRAVITY: f32 = 600.0;
const FLOOR_BOUNCE: f32 = -0.6;

/// One frame of movement alone.
#[inline(always)]
pub fn advance(x: &mut f32, y: &mut f32, vel_x: f32, vel_y: f32) {
    *x += vel_x * DT;
    *y += vel_y * DT;
}

/// One frame of Fall: gravity, ageing, movement, and a bounce off each wall.
#[inline(always)]
pub fn fall(x: &mut f32, y: &mut f32, vel_x: &mut f32, vel_y: &mut f32, size: f32, life: &mut f32) {
    *vel_y += GRAVITY * DT;
    *life -= DT;
    advance(x, y, *vel_x, *vel_y);
    if *x < 0.0 {
        *x = 0.0;
        *vel_x = -*vel_x;
    } else if *x + size > WIDTH {
        *x = WIDTH - size;
        *vel_x = -*vel_x;
    }
    if *y < 0.0 {
        *y = 0.0;
        *vel_y = -*vel_y;
    } else if *y + size > HEIGHT {
        *y = HEIGHT - size;
        *vel_y *= FLOOR_BOUNCE;
    }
}

/// Fall, on any mutable view that has the particle's fields.
#[macro_export]
macro_rules! fall_view {
    ($view:ident) => {
        $crate::world::motion::fall(
            $view.x,
            $view.y,
            $view.vel_x,
            $view.vel_y,
            *$view.size,
            $view.life,
        )
    };
}

/// Fall, on any struct that has the particle's fields.
#[macro_export]
macro_rules! fall_struct {
    ($row:expr) => {{
        let row = &mut *$row;
        let (x, y, life) = (&mut row.x, &mut row.y, &mut row.life);
        $crate::world::motion::fall(x, y, &mut row.vel_x, &mut row.vel_y, row.size, life)
    }};
}

pub use crate::{fall_struct, fall_view};
