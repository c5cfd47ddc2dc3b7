//! Drawing the other players, and their ghosts.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use anyhow::Result;
use tetravox::glam::Vec4;
use tetravox::net::{Player, PlayerId, Replica};
use tetravox::prelude::*;

use super::appearance::Appearance;
use crate::game::hands::Ghosts;
use crate::game::lumps::{Form, Lump, SIDES};

/// Each player has one of these.
const COLORS: [[u8; 3]; 8] = [
    [232, 84, 72],
    [248, 160, 48],
    [240, 212, 64],
    [96, 200, 96],
    [56, 200, 200],
    [80, 144, 248],
    [168, 112, 240],
    [240, 120, 184],
];
/// The side of one of the model's blocks. It is 37 high.
const SCALE: f32 = 0.049;
/// In blocks.
const STRIDE: f64 = 2.2;
const FARTHEST: f64 = 256.0;
/// A body that is nearer to the eye than this would only fill the view.
const NEAREST: f64 = 0.7;

#[derive(Default)]
pub(super) struct RemotePlayers {
    /// Places in `COLORS`.
    colors: BTreeMap<PlayerId, usize>,
    models: BTreeMap<[u8; 3], Model>,
    /// How far each has walked, and how widely their limbs swing.
    gaits: BTreeMap<PlayerId, (f64, f64)>,
    ghosts: Ghosts,
}

impl RemotePlayers {
    /// Each has the colour of their ID, or else the next that is free. All clients choose alike.
    pub(super) fn choose_colors(&mut self, players: impl Iterator<Item = PlayerId>) {
        let mut is_taken = [false; COLORS.len()];
        let choose = |player: PlayerId| {
            let own = (player.0 % COLORS.len() as u64) as usize;
            let mut next = (own..own + COLORS.len()).map(|place| place % COLORS.len());
            (player, next.find(|&place| !std::mem::replace(&mut is_taken[place], true)).unwrap_or(own))
        };
        self.colors = players.map(choose).collect();
    }

    pub(super) fn color(&self, player: PlayerId) -> [u8; 3] {
        COLORS[self.colors.get(&player).copied().unwrap_or(0)]
    }

    pub(super) fn draw(&mut self, context: &mut Context, players: &[Player]) -> Result<()> {
        self.gaits.retain(|id, _| players.iter().any(|player| player.id == *id));
        let mut ghosts = Vec::new();
        for (player, replica) in
            players.iter().filter_map(|player| Some((player.id, player.replica.as_ref()?)))
        {
            let appearance = replica.appearance::<Appearance>().unwrap_or_default();
            let [red, green, blue] = self.color(player).map(|channel| (f32::from(channel) / 255.0).powf(2.2));
            let (blocks, outline) = (appearance.blocks(&mut context.world), Vec4::new(red, green, blue, 1.0));
            let cells = blocks.iter().map(|&(cell, _)| Region::from(cell));
            cells.chain(appearance.draft()).for_each(|region| context.extras.region(region, outline));
            ghosts.extend(blocks);
            let distance = (replica.position + DVec3::Y * 1.6).distance(context.view.camera.position);
            if (NEAREST..FARTHEST).contains(&distance) {
                self.draw_body(context, player, replica)?;
            }
        }
        self.ghosts.show(context, ghosts.into_iter());
        Ok(())
    }

    fn draw_body(&mut self, context: &mut Context, player: PlayerId, replica: &Replica) -> Result<()> {
        let (seconds, speed) = (context.seconds(), replica.velocity.with_y(0.0).length());
        let (walked, swing) = self.gaits.entry(player).or_default();
        *walked += speed.min(8.0) * seconds;
        let wanted = if replica.is_on_ground { (speed / 4.0).min(1.0) } else { 0.0 };
        *swing += (wanted - *swing) * (1.0 - (-8.0 * seconds).exp());
        let step = ((*walked / STRIDE * std::f64::consts::TAU).sin() * *swing * 0.8) as f32;
        let flight = if replica.is_on_ground { 0.0 } else { (speed / 30.0).min(0.5) as f32 };
        let stoop = if replica.is_crouching { 0.7 } else { flight };

        let shirt = self.color(player);
        let mut pose = Pose::new(match self.models.entry(shirt) {
            Entry::Occupied(made) => made.into_mut(),
            Entry::Vacant(place) => place.insert(model(&mut context.world, shirt)?),
        });
        pose.turn("body", Quat::from_rotation_x(-stoop))?;
        pose.turn("head", Quat::from_rotation_x((replica.pitch as f32 * 0.7).clamp(-0.8, 0.8) + stoop))?;
        for (side, sign) in SIDES {
            let spread = Quat::from_rotation_z(sign * if replica.is_on_ground { 0.06 } else { 0.3 });
            pose.turn(&format!("{side} arm"), spread * Quat::from_rotation_x(-step * sign))?;
            pose.turn(&format!("{side} leg"), Quat::from_rotation_x(step * sign + stoop - flight * 1.4))?;
        }
        let turn = Quat::from_rotation_y(replica.yaw as f32);
        context.extras.posed(&pose, Instance::at(replica.position).turned(turn).scaled(SCALE));
        Ok(())
    }
}

/// A builder in a cap, who faces north and stands on the origin.
fn model(world: &mut World, [red, green, blue]: [u8; 3]) -> Result<Model> {
    let shirt = world.material(&format!("#{red:02x}{green:02x}{blue:02x}"))?;
    let [skin, hair, denim, leather, white, dark] =
        ["#e4b48c", "#6c4630", "#3c5484", "#54382c", "#faf5e8", "#141010"].map(|color| world.material(color));
    let (skin, hair, denim, leather, white, dark) = (skin?, hair?, denim?, leather?, white?, dark?);
    let body = Form::of(&[Lump(5, [12, 26], [-3, 3], 1)], |cell| match cell {
        (0, 14..=15, -3) => white,
        (_, 14..=15, _) => leather,
        (_, ..=13, _) => denim,
        _ => shirt,
    });
    let head = [Lump(5, [25, 37], [-5, 5], 2), Lump(4, [32, 34], [-9, 0], 1)];
    let head = Form::of(&head, |cell| match cell {
        (_, 33.., _) | (_, 32, ..=-6) => shirt,
        (1, 29..=30, -5) => dark,
        (2, 29..=30, -5) => white,
        (_, 28.., 0..) | (_, 32, _) => hair,
        _ => skin,
    });
    let arm = Form::of(&[Lump(2, [12, 25], [-2, 2], 1)], |(_, y, _)| if y < 17 { skin } else { shirt });
    let leg = [Lump(2, [0, 14], [-2, 2], 0), Lump(2, [0, 3], [-5, 2], 1)];
    let leg = Form::of(&leg, |(_, y, _)| if y < 4 { leather } else { denim });
    let trunk = [body.part("body", [0.0, 13.0, 0.0]), head.part("head", [0.0, 26.0, 0.0]).child_of("body")];
    let limbs =
        [arm.pair("arm", "body", 6.6, [6.6, 23.0, 0.0]), leg.pair("leg", "body", 2.3, [2.3, 13.0, 0.0])];
    Ok(Model::from_parts([&trunk[..], limbs.as_flattened()].concat())?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn up_to_eight_players_all_have_different_colours() {
        let (mut people, players) = (RemotePlayers::default(), (0..8).map(|number| PlayerId(7 + 8 * number)));
        people.choose_colors(players.clone());
        assert_eq!(
            std::collections::BTreeSet::from_iter(players.map(|player| people.color(player))).len(),
            8
        );
    }
}
