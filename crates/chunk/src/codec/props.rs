//! A prop's definition as bytes. docs/files/save-format.md gives the layout.

use glam::{Vec2, Vec3};

use super::fields::Malformed;
use super::message::{Message, MessageKind, Reader, Wire, Writer};
use crate::internal::{MaterialsPropExt, PropEntry};
use crate::{
    Collision, Joins, Lettering, MaterialError, Materials, Mount, PropDef, PropState, Sheet, wire_enum,
};

wire_enum!(Collision, "collision", { 0 => Solid, 1 => Passable, 2 => Climbable });
wire_enum!(Mount, "mount", { 0 => Floor, 1 => Wall, 2 => Surface, 3 => Free });

/// Makes a struct [`Wire`]: its fields in this order.
macro_rules! wire_struct {
    ($kind:ident { $($field:ident),* }) => {
        impl Wire for $kind {
            fn write(&self, writer: &mut Writer) {
                $(self.$field.write(writer);)*
            }

            fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
                Ok(Self { $($field: Wire::read(reader)?),* })
            }
        }
    };
}

wire_struct!(Vec2 { x, y });
wire_struct!(Vec3 { x, y, z });
wire_struct!(Sheet { corners, material });
wire_struct!(PropState { name, grid, sheets, light });
wire_struct!(Joins { group, arm, spans });
wire_struct!(Lettering { corner, size, ink });
wire_struct!(PropDef {
    name,
    tags,
    resolution,
    states,
    material,
    takes_material,
    usable,
    seamless,
    collision,
    mount,
    joins,
    lettering
});

/// A definition of a list, with its materials by name.
pub fn encode_prop(definition: &PropDef, materials: &Materials) -> Vec<u8> {
    let mut writer = Writer::default();
    definition.write(&mut writer);
    let name = |material| Ok::<_, std::convert::Infallible>(materials.name(material).to_owned());
    let Ok(bytes) = writer.finish(MessageKind::Prop, name, materials);
    bytes
}

/// An [encoded](encode_prop) definition in a list's materials, to which its plain colours are added.
///
/// # Errors
/// When the bytes are damaged, a material is missing, or the definition is invalid.
pub fn decode_prop(name: &str, bytes: &[u8], materials: &mut Materials) -> Result<PropEntry, MaterialError> {
    let damaged = |cause: Malformed| MaterialError::InvalidProp {
        name: name.into(),
        rule: format!("it is damaged: {cause}"),
    };
    let message = Message::parse(MessageKind::Prop, bytes).map_err(damaged)?;
    if !message.props.is_empty() {
        return Err(damaged(Malformed::Value("prop within a prop")));
    }
    let handles = message.names.iter().map(|name| materials.resolve(name)).collect::<Result<Vec<_>, _>>()?;
    let definition: PropDef = message.value(&handles, &[]).map_err(damaged)?;
    materials.checked_prop(PropDef { name: name.into(), ..definition })
}
