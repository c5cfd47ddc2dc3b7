//! What a camera carries from one frame to the next, so that nothing jumps: how far it has adapted to the dark, where
//! the mist lies, and which levels of detail are dissolving.

mod dissolves;
mod meter;

use glam::DVec3;
use tetravox_remesh::VisibleNodes;
use tetravox_scene::View;

pub(crate) use self::dissolves::Dissolves;
pub(crate) use self::meter::Reading;

/// A camera that has gone farther or waited longer than this since its last frame starts afresh.
const LONGEST_STEP: f64 = 64.0;
const LONGEST_WAIT: f64 = 2.0;
const MOST_CAMERAS: usize = 8;
/// The time constants of adapting to the dark and to the light, and of the mist's settling, in seconds.
const OPENING: f64 = 1.5;
const CLOSING: f64 = 0.5;
const SETTLING: f64 = 8.0;

pub(crate) struct Eye {
    position: DVec3,
    seconds: f64,
    pub adapted: Reading,
    pub dissolves: Dissolves,
}

impl Eye {
    /// An eye that has fully adapted to the view.
    pub(crate) fn settled(view: &View, reading: Reading, visible: &VisibleNodes) -> Self {
        let dissolves = Dissolves::new(visible.distant());
        Self { position: view.camera.position, seconds: view.seconds, adapted: reading, dissolves }
    }

    fn advance(mut self, view: &View, reading: Reading, visible: &VisibleNodes) -> Self {
        let (passed, adapted) = (view.seconds - self.seconds, &mut self.adapted);
        let share = |time_constant: f64| 1.0 - (-passed / time_constant).exp();
        let adapting = share(if reading.exposure > adapted.exposure { OPENING } else { CLOSING }) as f32;
        adapted.exposure += (reading.exposure - adapted.exposure) * adapting;
        adapted.openness += (reading.openness - adapted.openness) * adapting;
        adapted.lamp_fill = adapted.lamp_fill.lerp(reading.lamp_fill, share(OPENING) as f32);
        adapted.valley_floor += (reading.valley_floor - adapted.valley_floor) * share(SETTLING);
        self.dissolves.advance(visible.distant(), passed);
        Self { position: view.camera.position, seconds: view.seconds, ..self }
    }
}

/// The cameras of the latest frames. A view does not say which it is, so each is known by where it was.
#[derive(Default)]
pub(crate) struct Eyes(Vec<Eye>);

impl Eyes {
    /// Takes out the eye of a view, brought up to its moment.
    pub(crate) fn take(&mut self, view: &View, reading: Reading, visible: &VisibleNodes) -> Eye {
        let distance = |eye: &Eye| eye.position.distance(view.camera.position);
        self.0.retain(|eye| (0.0..LONGEST_WAIT).contains(&(view.seconds - eye.seconds)));
        let earlier = (0..self.0.len())
            .filter(|&at| self.0[at].seconds < view.seconds && distance(&self.0[at]) < LONGEST_STEP);
        match earlier.min_by(|&a, &b| distance(&self.0[a]).total_cmp(&distance(&self.0[b]))) {
            Some(nearest) => self.0.remove(nearest).advance(view, reading, visible),
            None => Eye::settled(view, reading, visible),
        }
    }

    pub(crate) fn put_back(&mut self, eye: Eye) {
        self.0.insert(0, eye);
        self.0.truncate(MOST_CAMERAS);
    }
}

#[cfg(test)]
mod tests {
    use tetravox_scene::Camera;

    use super::*;

    #[test]
    fn each_camera_adapts_by_itself_and_sooner_to_the_light_than_to_the_dark() {
        let mut eyes = Eyes::default();
        let mut frame = |x: f64, seconds: f64, exposure: f32| {
            let mut view = View::new(Camera::new([x, 0.0, 0.0]));
            view.seconds = seconds;
            let eye = eyes.take(&view, Reading { exposure, ..Reading::OUTDOORS }, &VisibleNodes::default());
            let adapted = eye.adapted.exposure;
            eyes.put_back(eye);
            adapted
        };
        assert_eq!([frame(0.0, 0.0, 1.0), frame(9.0, 0.0, 3.0)], [1.0, 3.0]);
        let (opened, closed) = (frame(1.0, 0.5, 3.0) - 1.0, 3.0 - frame(8.0, 0.5, 1.0));
        assert!(0.0 < opened && opened < closed && closed < 2.0, "{opened} {closed}");
        assert_eq!(frame(500.0, 0.6, 2.0), 2.0);
    }
}
