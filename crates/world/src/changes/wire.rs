//! A change as a message. docs/changes.md gives the layout.

use tetravox_chunk::internal::Packer;
use tetravox_chunk::internal::codec::{Malformed, Reader, Wire, Writer};
use tetravox_chunk::{Block, CellPos, LocalPos};

use super::change::Change;
use super::chunk_change::{ChunkChange, Span};
use super::stamps::{Author, Revision};

impl Wire for Change {
    fn write(&self, writer: &mut Writer) {
        (self.revision.0, self.author.0).write(writer);
        self.definitions.write(writer);
        self.data.write(writer);
        self.chunks.len().write(writer);
        for change in &self.chunks {
            let (spans, mut end) = (change.spans(), 0);
            (change.position.origin(), spans.len()).write(writer);
            for Span { start, length, blocks: [before, after] } in spans {
                ((start - end, length), (before, after)).write(writer);
                end = start + length;
            }
        }
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
        let ((revision, author), (definitions, data)) = Wire::read(reader)?;
        let (mut chunks, packer) = (Vec::<ChunkChange>::new(), Packer::default());
        for _ in 0..usize::read(reader)? {
            let position = CellPos::read(reader)?.chunk();
            if chunks.last().is_some_and(|last| last.position >= position) {
                return Err(Malformed::Value("order of chunks"));
            }
            chunks.push(
                ChunkChange::from_spans(position, &read_spans(reader)?, &packer).ok_or(Malformed::Runs)?,
            );
        }
        Ok(Self { chunks, data, definitions, author: Author(author), revision: Revision(revision) })
    }
}

fn read_spans(reader: &mut Reader<'_>) -> Result<Vec<Span>, Malformed> {
    let mut end = 0usize;
    let spans = (0..usize::read(reader)?).map(|_| {
        let ((gap, length), (before, after)): (_, (Block, Block)) = Wire::read(reader)?;
        let start = end.saturating_add(gap);
        end = start.saturating_add(length);
        let is_sound = length > 0 && end <= LocalPos::COUNT && before != after;
        is_sound.then_some(Span { start, length, blocks: [before, after] }).ok_or(Malformed::Runs)
    });
    spans.collect()
}
