//! A value that is sent to another world, with its materials and props by name. docs/embedding/changes.md gives the layout.

use super::blocks::{NumberedBlock, put_block};
use super::fields::{Fields, Input, Malformed, put_bytes, put_number};
use crate::internal::MaterialsPropExt;
use crate::numbering::Numbering;
use crate::{Block, Material, Materials, Prop};

/// A message's first byte. Another layout takes another number.
#[derive(Clone, Copy, Debug)]
pub enum MessageKind {
    /// An edit that has been applied to a world.
    Change = 1,
    /// A request for an edit.
    Action = 2,
    /// A prop's definition.
    Prop = 3,
    /// A chunk's blocks.
    Chunk = 4,
    /// A material's definition.
    Material = 5,
}

/// A value that can be part of a message. Each takes at least one byte, so a forged list length runs out of input
/// instead of looping for long.
#[doc(hidden)]
pub trait Wire: Sized {
    /// Appends it.
    fn write(&self, writer: &mut Writer);

    /// Reads it, and rejects bytes that are not a valid encoding.
    fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed>;
}

/// A message that is being written.
#[derive(Debug, Default)]
pub struct Writer {
    /// All that follows the tables of materials, props and blocks.
    pub body: Vec<u8>,
    blocks: Numbering<Block>,
}

impl Writer {
    /// The whole message, or the error of `name`. Its props are those of `list`.
    pub fn finish<E>(
        self,
        kind: MessageKind,
        name: impl Fn(Material) -> Result<String, E>,
        list: &Materials,
    ) -> Result<Vec<u8>, E> {
        let (mut materials, mut blocks, mut bytes) = (Numbering::default(), Vec::new(), vec![kind as u8]);
        let mut props = Numbering::default();
        put_number(&mut blocks, self.blocks.values.len());
        for &block in &self.blocks.values {
            put_block(&mut blocks, block, |material| materials.number(material), |prop| props.number(prop));
        }
        put_number(&mut bytes, materials.values.len());
        for material in materials.values {
            put_bytes(&mut bytes, name(material)?.as_bytes());
        }
        put_number(&mut bytes, props.values.len());
        props.values.iter().for_each(|&prop| put_bytes(&mut bytes, list.prop_name(prop).as_bytes()));
        Ok([bytes, blocks, self.body].concat())
    }
}

/// A message whose tables have been read.
#[derive(Debug)]
pub struct Message<'a> {
    /// The names of its materials.
    pub names: Vec<&'a str>,
    /// The names of its props.
    pub props: Vec<&'a str>,
    blocks: Vec<NumberedBlock>,
    body: Fields<'a>,
}

impl<'a> Message<'a> {
    /// Reads the tables.
    pub fn parse(kind: MessageKind, bytes: &'a [u8]) -> Result<Self, Malformed> {
        let mut fields = Fields(bytes);
        if fields.array()? != [kind as u8] {
            return Err(Malformed::Kind);
        }
        let mut texts = || (0..fields.number()?).map(|_| fields.text()).collect::<Result<Vec<_>, _>>();
        let (names, props) = (texts()?, texts()?);
        let blocks =
            (0..fields.number()?).map(|_| NumberedBlock::read(&mut fields, names.len(), props.len()));
        Ok(Self { blocks: blocks.collect::<Result<_, _>>()?, names, props, body: fields })
    }

    /// Reads the value, given a handle for each name.
    pub fn value<T: Wire>(&self, materials: &[Material], props: &[Prop]) -> Result<T, Malformed> {
        let blocks = self.blocks.iter().map(|block| block.resolve(materials, props)).collect();
        let mut reader = Reader { body: self.body, blocks };
        let value = T::read(&mut reader)?;
        reader.body.0.is_empty().then_some(value).ok_or(Malformed::Value("ending"))
    }
}

/// A message's value that is being read.
#[derive(Debug)]
pub struct Reader<'a> {
    /// The bytes not yet read.
    pub body: Fields<'a>,
    blocks: Vec<Block>,
}

/// Its number in the message's table.
impl Wire for Block {
    fn write(&self, writer: &mut Writer) {
        put_number(&mut writer.body, writer.blocks.number(*self));
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
        reader.blocks.get(reader.body.number()?).copied().ok_or(Malformed::Value("block"))
    }
}

/// Makes an enum [`Wire`]: a variant's number, and then its fields in order. The numbers never change.
#[macro_export]
#[doc(hidden)]
macro_rules! wire_enum {
    ($kind:ty, $what:literal, { $($number:literal => $variant:ident $(($($item:ident),*))? $({$($field:ident),*})?),* $(,)? }) => {
        impl $crate::internal::codec::Wire for $kind {
            fn write(&self, writer: &mut $crate::internal::codec::Writer) {
                match self {
                    $(Self::$variant $(($($item),*))? $({$($field),*})? => {
                        writer.body.push($number);
                        $($($crate::internal::codec::Wire::write($item, writer);)*)?
                        $($($crate::internal::codec::Wire::write($field, writer);)*)?
                    })*
                }
            }

            fn read(
                reader: &mut $crate::internal::codec::Reader<'_>,
            ) -> Result<Self, $crate::internal::codec::Malformed> {
                match <u8 as $crate::internal::codec::Wire>::read(reader)? {
                    $($number => {
                        $($(let $item = $crate::internal::codec::Wire::read(reader)?;)*)?
                        $($(let $field = $crate::internal::codec::Wire::read(reader)?;)*)?
                        Ok(Self::$variant $(($($item),*))? $({$($field),*})?)
                    })*
                    _ => Err($crate::internal::codec::Malformed::Value($what)),
                }
            }
        }
    };
}
