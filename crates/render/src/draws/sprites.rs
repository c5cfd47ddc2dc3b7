//! Turning particles and labels into squares that face the camera. Each kind is one draw, from far to near.

use glam::{Affine3A, IVec3, Quat, Vec2, Vec3, Vec4};
use tetravox_light::Light;
use tetravox_scene::Particle;

use super::list::DrawLists;
use super::placement::Placement;
use crate::culling::InstanceCuller;
use crate::extras::Label;
use crate::upload::font::{self, CELL, Glyph, LINE_HEIGHT};

/// The radius of a plate's corners and its margin beside the text, in the font's pixels.
const PLATE_RADIUS: f32 = 8.0;

impl DrawLists {
    pub(crate) fn add_particles(&mut self, particles: &[Particle], culler: &mut InstanceCuller<'_>) {
        let (eye, facing) = (culler.camera.position, culler.camera.rotation().as_quat());
        let from_eye = particles.iter().map(|particle| ((particle.position - eye).as_vec3(), particle));
        let mut seen = Vec::from_iter(from_eye.filter(|&(at, particle)| culler.sees(at, particle.size)));
        seen.sort_by_key(|(at, _)| !at.length_squared().to_bits());
        let first = self.placements.len() as u32;
        self.placements.extend(seen.into_iter().map(|(at, particle)| {
            let rotation = facing * Quat::from_rotation_z(particle.angle);
            let to_eye = Affine3A::from_scale_rotation_translation(Vec3::splat(particle.size), rotation, at);
            let kind = IVec3::new(particle.glows.into(), particle.is_soft.into(), 0);
            Placement::new(to_eye, kind, particle.color, culler.light_at(particle.position))
        }));
        self.particles = first..self.placements.len() as u32;
    }

    pub(crate) fn add_labels(&mut self, labels: &[Label], culler: &InstanceCuller<'_>) {
        let eye = culler.camera.position;
        let mut sorted = Vec::from_iter(labels.iter().map(|label| ((label.position - eye).as_vec3(), label)));
        sorted.sort_by_key(|(at, _)| !at.length_squared().to_bits());
        let first = self.placements.len() as u32;
        sorted.into_iter().for_each(|(at, label)| self.add_label(at, label, culler));
        self.labels = first..self.placements.len() as u32;
    }

    fn add_label(&mut self, from_eye: Vec3, label: &Label, culler: &InstanceCuller<'_>) {
        let end = label.text.char_indices().nth(Label::LIMIT).map_or(label.text.len(), |(end, _)| end);
        let lines = label.text[..end].lines().map(|line| Vec::from_iter(line.chars().map(font::glyph)));
        let lines = Vec::from_iter(lines);
        let width = |line: &Vec<Glyph>| line.iter().map(|glyph| glyph.width).sum::<usize>() as f32;
        let widest = lines.iter().map(width).fold(0.0, f32::max);
        let (line_height, pixel) = (LINE_HEIGHT as f32, label.size / LINE_HEIGHT as f32);
        let plate = Vec2::new(widest + 2.0 * PLATE_RADIUS, lines.len() as f32 * line_height + PLATE_RADIUS);
        if !culler.sees(from_eye, plate.length() * pixel) {
            return;
        }

        let facing = culler.camera.rotation().as_quat();
        let to_eye = Affine3A::from_scale_rotation_translation(Vec3::splat(pixel), facing, from_eye);
        let mut add = |middle: Vec2, size: Vec2, kind: IVec3, color: Vec4| {
            let square =
                Affine3A::from_translation(middle.extend(0.0)) * Affine3A::from_scale(size.extend(1.0));
            self.placements.push(Placement::new(to_eye * square, kind, color, Light::DARK));
        };
        let radii = (plate / PLATE_RADIUS).round().as_ivec2();
        add(plate * Vec2::new(0.0, 0.5), plate, IVec3::new(0, radii.x, radii.y), label.background);
        let cell = Vec2::from(CELL.map(|side| side as f32));
        for (row, line) in lines.iter().rev().enumerate() {
            let mut pen =
                Vec2::new(-width(line) / 2.0, (row as f32 + 0.5) * line_height + PLATE_RADIUS / 2.0);
            for glyph in line {
                add(
                    pen + Vec2::X * glyph.width as f32 / 2.0,
                    cell,
                    IVec3::X * glyph.cell as i32,
                    label.color,
                );
                pen.x += glyph.width as f32;
            }
        }
    }
}
