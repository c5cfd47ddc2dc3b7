//! Deciding on a material or a prop that a client would add.

use tetravox_chunk::PropDef;
use tetravox_chunk::internal::codec::MessageKind;
use tetravox_world::World;
use tetravox_world::internal::WorldExt;

use super::Server;
use super::access::{self, DefinitionRecord};
use super::arrivals::client_safe_message;
use super::edits::{check_room_for_props, refused};
use super::publishing::Origin;
use crate::error::Result;
use crate::players::Role;
use crate::protocol::{Definition, ToClient};
use crate::sync::{definitions, keys};

/// Clients may not add more than this, since every newcomer is sent all of it.
const MOST_DEFINED_BYTES: usize = 32 << 20;
const MOST_DEFINED: usize = 2048;
/// Reading a prop takes far longer than its size suggests.
const MOST_PROP_BYTES: usize = 512 << 10;
/// Each text is another copy of its prop.
const MOST_LETTERED_BYTES: usize = 4 << 10;

impl Server {
    pub(super) fn define(&mut self, world: &mut World, index: usize, definition: &Definition) {
        let outcome = self.try_to_define(world, index, definition);
        self.publish(world, Origin::Elsewhere);
        if let Err(error) = outcome {
            let peer = &mut self.peers[index];
            peer.refusal.get_or_insert(client_safe_message(&error));
            if let Definition::Prop(name, _) = definition
                && let Some(truly) = definitions::of_prop_named(name, world.materials())
            {
                peer.send(&ToClient::Define(truly));
            }
        }
    }

    fn try_to_define(&self, world: &mut World, index: usize, definition: &Definition) -> Result {
        let (by, role) = (self.peers[index].player(), self.peers[index].role());
        let ((name, is_prop), bytes) = (definitions::name_of(definition)?, definition.size());
        let is_taken = match definition {
            // A player's own folder of materials changes only how they see the world.
            Definition::Material(_) if world.materials().find(&name).is_none() => false,
            Definition::Prop(..) => {
                // A built-in one is in the list only once it has been asked for.
                drop(world.prop(name.split(':').next().unwrap_or_default()));
                match definitions::of_prop_named(&name, world.materials()) {
                    Some(known) if known == *definition => return Ok(()),
                    known => known.is_some(),
                }
            }
            _ => return Ok(()),
        };
        let key = format!("{}{}/{name}", keys::DEFINED, if is_prop { "prop" } else { "material" });
        let others = self.access.defined.iter().filter(|(other, _)| **other != key);
        let total = others.map(|(_, record)| record.bytes).sum::<usize>() + bytes;
        if !self.may_write_data(role) {
            return refused(format_args!("a {role} may not add materials or props"));
        } else if is_taken
            && role != Role::Owner
            && self.access.defined.get(&key).is_none_or(|old| old.by != by)
        {
            return refused("that prop is built in or someone else's: give yours another name");
        } else if total > MOST_DEFINED_BYTES || !is_taken && self.access.defined.len() >= MOST_DEFINED {
            return refused("the world has no room for more of its players' materials and props");
        }
        if let Definition::Prop(_, body) = definition {
            check_prop(world, body)?;
        }
        definitions::apply(world, definition)?;
        access::write(world, key, &DefinitionRecord { by, bytes });
        Ok(())
    }
}

fn check_prop(world: &mut World, bytes: &[u8]) -> Result {
    check_room_for_props(world.materials(), 1)?;
    if bytes.len() > MOST_PROP_BYTES
        || bytes.len() > MOST_LETTERED_BYTES
            && world.decode::<PropDef>(MessageKind::Prop, bytes)?.lettering.is_some()
    {
        let [any, lettered] = [MOST_PROP_BYTES >> 10, MOST_LETTERED_BYTES >> 10];
        return refused(format_args!("a player's prop may have {any} KiB, or {lettered} if it shows a text"));
    }
    Ok(())
}
