//! Noticing a pointer whose "motion" is its position on the screen, as under Remote Desktop and in virtual machines.
//!
//! Its reports are never negative, and are large and nearly equal. No hand moves a mouse like that for long.

use glam::DVec2;

/// A report that is shorter than this along either axis says nothing.
const SMALLEST: f64 = 100.0;
/// By what share of its length a report may differ from the one before.
const MOST_CHANGE: f64 = 0.05;
const REPORTS_TO_NOTICE: u32 = 8;

#[derive(Clone, Copy, Default)]
pub(crate) struct AbsoluteMotion {
    last: DVec2,
    /// How many in a row have been suspect.
    suspect_reports: u32,
    /// What the game has been given of those.
    motion_given: DVec2,
}

impl AbsoluteMotion {
    pub(crate) fn is_noticed(&self) -> bool {
        self.suspect_reports >= REPORTS_TO_NOTICE
    }

    /// The motion to give the game for a report. The report that reveals an absolute pointer gives the opposite of the
    /// false motion so far, which turns the camera back.
    pub(crate) fn filter(&mut self, report: DVec2, is_given: bool) -> DVec2 {
        if self.is_noticed() && report.min_element() >= 0.0 {
            return DVec2::ZERO;
        }
        let last = std::mem::replace(&mut self.last, report);
        if report.min_element() < SMALLEST || report.distance(last) > MOST_CHANGE * report.length() {
            (self.suspect_reports, self.motion_given) = (0, DVec2::ZERO);
        }
        self.suspect_reports += 1;
        if self.is_noticed() {
            return -self.motion_given;
        }
        self.motion_given += if is_given { report } else { DVec2::ZERO };
        report
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn total(filter: &mut AbsoluteMotion, report: impl Fn(f64) -> [f64; 2]) -> DVec2 {
        (0..40).map(|step| filter.filter(report(step.into()).into(), true)).sum()
    }

    #[test]
    fn positions_leave_the_camera_where_it_was_until_a_real_mouse_moves() {
        for origin in [600.0, 32_768.0] {
            let mut filter = AbsoluteMotion::default();
            assert_eq!(total(&mut filter, |step| [origin + 3.0 * step, origin - step]), DVec2::ZERO);
            assert!(filter.is_noticed());
            assert_eq!(total(&mut filter, |_| [-1.0, 2.0]), DVec2::new(-40.0, 80.0));
            assert!(!filter.is_noticed());
        }
    }

    #[test]
    fn steady_motion_and_a_flick_pass_whole() {
        let mut filter = AbsoluteMotion::default();
        assert_eq!(total(&mut filter, |_| [400.0, 12.0]), DVec2::new(16_000.0, 480.0));
        assert_eq!(
            total(&mut filter, |step| [(600.0 - 60.0 * (step - 10.0).abs()).max(0.0); 2]),
            DVec2::splat(6000.0)
        );
    }
}
