//! The animals' models: a body, with a head, a tail and four legs that hang from it.

use tetravox::Result;
use tetravox::modelling::{lathe, profile};
use tetravox::prelude::*;

pub(crate) const LEGS: [&str; 4] = ["front left", "front right", "back left", "back right"];

pub(crate) struct Breed {
    body: &'static [&'static str],
    head: &'static [&'static str],
    /// The radii of the tail and of an ear, from the root.
    tail: &'static [u8],
    ear: &'static [u8],
    leg: usize,
    neck: usize,
    /// Of the coat, the face, the throat and the feet.
    colors: [&'static str; 4],
    has_antlers: bool,
    /// The side of one of its blocks.
    pub scale: f32,
    /// In blocks a second.
    pub speed: f64,
}

pub(crate) const FOX: Breed = Breed {
    body: &[".1222222221.", "122333333221", "123333333321", "122333333221", ".1222222221."],
    head: &["....1221", "...12332", "..123332", "11223332", "11122221"],
    ear: &[1, 1, 1, 0],
    tail: &[1, 1, 2, 2, 2, 2, 2, 2, 1, 1, 0],
    leg: 5,
    neck: 0,
    colors: ["#ee7420", "#ee7420", "#fff4e4", "#3c2a26"],
    has_antlers: false,
    scale: 0.075,
    speed: 5.0,
};

pub(crate) const SHEEP: Breed = Breed {
    body: &[
        "..2333333332..",
        ".234444444432.",
        "23455555555432",
        "23455555555432",
        "23455555555432",
        "23455555555432",
        ".234444444432.",
        "..2333333332..",
    ],
    head: &["....1111", "...12221", "..122222", ".1122222", ".1111111"],
    ear: &[1, 0],
    tail: &[1, 1, 1, 0],
    leg: 5,
    neck: 0,
    colors: ["#f6f1e4", "#4e4444", "#f6f1e4", "#4e4444"],
    has_antlers: false,
    scale: 0.1,
    speed: 3.0,
};

pub(crate) const DOE: Breed = Breed {
    body: &[
        ".122222222221.",
        "12333333333321",
        "12333333333321",
        "12333333333321",
        "12333333333321",
        ".122222222221.",
    ],
    ear: &[0, 1, 1, 0],
    leg: 9,
    neck: 4,
    colors: ["#b4763e", "#b4763e", "#f4e8d4", "#4a3628"],
    speed: 6.0,
    ..SHEEP
};

pub(crate) const STAG: Breed =
    Breed { colors: ["#f2eee6", "#f2eee6", "#ffffff", "#8c7a62"], has_antlers: true, scale: 0.125, ..DOE };

impl Breed {
    /// With a share of its full speed.
    pub(crate) fn body(&self, feet: DVec3, pace: f64) -> Result<Body> {
        let mut body = Body::new(feet)?;
        let mut settings = body.settings();
        (settings.width, settings.height, settings.jump_height) = (0.4, 0.9, 1.6);
        (settings.walk_speed, settings.swim_speed) = (self.speed * pace, 3.6);
        body.set_settings(settings)?;
        Ok(body)
    }

    /// It faces north, and stands on its origin.
    pub(crate) fn model(&self, world: &mut World) -> Result<Model> {
        let [coat, face, throat, feet] = self.colors.map(|color| world.material(color));
        let (coat, throat, feet) = (coat?, throat?, feet?);
        let body = profile(self.body, |cell| if cell.z < 2 && cell.y < 3 { throat } else { coat });
        let tip = self.tail.len() as i32 - 4;
        let tail = lathe(self.tail, |cell| if cell.y >= tip { throat } else { coat })
            .transformed(Symmetry::turn(Axis::X));
        let leg = lathe(&vec![1; self.leg + 2], |cell| if cell.y < 3 { feet } else { coat });
        let head = self.head(face?, throat, feet, world.material("#120e0e")?);

        let (size, hip) = (body.size().as_vec3(), self.leg as f32);
        let back = hip - 1.0 + size.y;
        let tail_middle = tail.size().as_vec3().with_z(0.0) / 2.0;
        let mut parts = vec![
            Part::new("body", &body).on([0.0, hip - 1.0, 0.0]).about(size / 2.0),
            Part::new("head", &head)
                .on([0.0, back - 2.0, -size.z / 2.0 - 1.5])
                .about([3.0, 0.0, 6.0])
                .child_of("body"),
            Part::new("tail", &tail)
                .at(Vec3::new(0.0, back - 1.5, size.z / 2.0 - 1.0) - tail_middle)
                .about(tail_middle)
                .child_of("body"),
        ];
        for (name, [x, z]) in LEGS.into_iter().zip([[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]]) {
            let foot = [x * size.x / 4.0, 0.0, z * (size.z / 2.0 - 2.5)];
            parts.push(Part::new(name, &leg).on(foot).about([1.0, hip, 1.0]).child_of("body"));
        }
        Ok(Model::from_parts(parts)?)
    }

    fn head(&self, face: Material, throat: Material, dark: Material, black: Material) -> Grid {
        let width = profile(self.head, |_| face).size().x as i32;
        let skull = profile(self.head, |cell| match cell.to_array() {
            [_, _, 0] => black,
            [x, 2, 3] if x == 0 || x == width - 1 => black,
            [_, 0, _] if face != dark => throat,
            _ => face,
        });
        let (mut head, neck) = (Grid::new([6, 16, 7]), self.neck as i32);
        head.paste(
            [1, 0, 3],
            &lathe(&vec![2; self.neck + 1], |cell| if cell.z == 0 { throat } else { face }),
        );
        for _ in 0..2 {
            head.paste([0, neck + 3, 4], &lathe(self.ear, |cell| if cell.y == 2 { dark } else { face }));
            if self.has_antlers {
                head.fill(Region::new([1, neck + 4, 6], [1, neck + 11, 6]), dark);
                head.fill(Region::new([1, neck + 7, 2], [1, neck + 7, 5]), dark);
                head.fill(Region::new([1, neck + 8, 2], [1, neck + 9, 2]), dark);
                head.fill(Region::new([0, neck + 8, 4], [0, neck + 10, 4]), dark);
            }
            head = head.transformed(Symmetry::mirror(Axis::X));
        }
        head.paste([3 - width / 2, neck, 0], &skull);
        head
    }
}
