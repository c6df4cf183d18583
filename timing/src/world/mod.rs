//! The things that the lab and the scoreboard simulate.

pub mod motion;
pub mod spawn;
pub mod transform;

#[cfg(test)]
mod tests {
    use super::motion::fall_struct;
    use super::spawn::{Particle, particles};
    use super::transform::compose;

    /// Each case is `[x, y, vel_x, vel_y]` before and after, worked out from the rules at size 10.
    #[test]
    fn one_frame_of_fall() {
        let cases: [[[f32; 4]; 2]; 5] = [
            [[100.0, 200.0, 60.0, 110.0], [101.0, 202.0, 60.0, 120.0]],
            [[1.0, 200.0, -120.0, -10.0], [0.0, 200.0, 120.0, 0.0]],
            [[789.0, 200.0, 120.0, -10.0], [790.0, 200.0, -120.0, 0.0]],
            [[100.0, 1.0, 0.0, -130.0], [100.0, 0.0, 0.0, 120.0]],
            [[100.0, 589.0, 0.0, 290.0], [100.0, 590.0, 0.0, -180.0]],
        ];
        for [[x, y, vel_x, vel_y], expected] in cases {
            let mut p = Particle { x, y, vel_x, vel_y, size: 10.0, color: [0; 4], life: 3.0 };
            fall_struct!(&mut p);
            let found = [p.x, p.y, p.vel_x, p.vel_y];
            assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3), "{found:?}");
            assert!((p.life - 2.983_333).abs() < 1e-5);
        }
    }

    #[test]
    fn new_particles_are_28_bytes_and_inside_the_box() {
        assert_eq!(size_of::<Particle>(), 28);
        assert!(particles(1000, 29).all(|p| p.x + p.size <= 800.0 && p.y + p.size <= 600.0));
    }

    #[test]
    fn a_quarter_turn_about_z_takes_x_to_y() {
        let half = 0.5_f32.sqrt();
        let found = compose(&[7.0, 8.0, 9.0], &[0.0, 0.0, half, half], &[2.0, 3.0, 4.0]);
        let expected = [0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 7, 8, 9, 1];
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b as f32).abs() < 1e-5), "{found:?}");
    }
}
