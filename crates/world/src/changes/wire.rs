//! A change as a message. docs/embedding/changes.md gives the layout.

use rustc_hash::FxHashSet;
use tetravox_chunk::internal::codec::{Malformed, Reader, Wire, Writer};
use tetravox_chunk::{Block, CellPos, LocalPos, MaterialDef};

use super::change::Change;
use super::chunk_change::{ChunkChange, Span};
use super::stamps::{Author, Revision};

impl Wire for Change {
    fn write(&self, writer: &mut Writer) {
        (self.revision.0, self.author.0).write(writer);
        self.definitions.write(writer);
        self.props.write(writer);
        self.data.write(writer);
        self.chunks.len().write(writer);
        for change in &self.chunks {
            let (spans, mut end) = (change.spans(), 0);
            (change.position.origin(), spans.len()).write(writer);
            for Span { start, length, blocks: [before, after] } in spans {
                ((usize::from(start - end), usize::from(length)), (before, after)).write(writer);
                end = start + length;
            }
        }
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
        let ((revision, author), definitions): (_, Vec<MaterialDef>) = Wire::read(reader)?;
        let (props, data): (Vec<_>, _) = Wire::read(reader)?;
        let (mut chunks, mut last) = (Vec::new(), None);
        for _ in 0..usize::read(reader)? {
            let position = CellPos::read(reader)?.chunk();
            if last.replace(position) >= Some(position) {
                return Err(Malformed::Value("order of chunks"));
            }
            chunks.extend(ChunkChange::from_spans(position, read_spans(reader)?));
        }
        // No world defines a material twice in one change, or together with blocks. A prop comes alone.
        let names = FxHashSet::from_iter(definitions.iter().map(|definition| definition.name.to_lowercase()));
        if names.len() < definitions.len() || !names.is_empty() && last.is_some() {
            return Err(Malformed::Value("list of definitions"));
        }
        if props.len() > usize::from(names.is_empty() && last.is_none()) {
            return Err(Malformed::Value("list of props"));
        }
        Ok(Self { chunks, data, definitions, props, author: Author(author), revision: Revision(revision) })
    }
}

fn read_spans(reader: &mut Reader<'_>) -> Result<Vec<Span>, Malformed> {
    let (mut spans, mut end) = (Vec::new(), 0usize);
    for _ in 0..usize::read(reader)? {
        let ((gap, length), (before, after)): (_, (Block, Block)) = Wire::read(reader)?;
        let start = end.saturating_add(gap);
        end = start.saturating_add(length);
        if length == 0 || end > LocalPos::COUNT {
            return Err(Malformed::Runs);
        }
        spans.extend((before != after).then_some(Span {
            start: start as u16,
            length: length as u16,
            blocks: [before, after],
        }));
    }
    Ok(spans)
}
