//! Just enough of git's [reftable format](https://git-scm.com/docs/reftable) to read `HEAD`, which gix cannot.

use std::cmp::Ordering;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use crate::worktree::Head;

/// Names are sorted and `HEAD` comes before `refs/`, so it lies at the start of a table of any size.
const PREFIX_BYTES: u64 = 16 * 1024;

pub(crate) fn read_head(directory: &Path) -> Option<Head> {
    // Git may compact a table away between our reading the list and opening it.
    (0..3).find_map(|_| search_stack(directory).ok())?
}

fn search_stack(directory: &Path) -> io::Result<Option<Head>> {
    for name in fs::read_to_string(directory.join("tables.list"))?.lines().rev() {
        let mut table = Vec::new();
        File::open(directory.join(name))?.take(PREFIX_BYTES).read_to_end(&mut table)?;
        if let Some(head) = search_table(&table)? {
            return Ok(Some(head));
        }
    }
    Ok(None)
}

fn search_table(table: &[u8]) -> io::Result<Option<Head>> {
    let (header_bytes, hash_bytes) = match (table.get(..5), table.get(24..28)) {
        (Some(b"REFT\x01"), _) => (24, 20),
        (Some(b"REFT\x02"), Some(b"sha1")) => (28, 20),
        (Some(b"REFT\x02"), Some(b"s256")) => (28, 32),
        _ => return Err(ErrorKind::InvalidData.into()),
    };
    let Some(mut records) = first_ref_records(table, header_bytes) else { return Ok(None) };
    let input = &mut records;
    let mut name = Vec::new();
    while !input.is_empty() {
        name.truncate(varint(input)?);
        let suffix_and_type = varint(input)?;
        name.extend_from_slice(take(input, suffix_and_type >> 3)?);
        let _update_index = varint(input)?;
        let value_type = suffix_and_type & 7;
        let value_bytes = match value_type {
            0..=2 => value_type * hash_bytes,
            3 => varint(input)?,
            _ => return Err(ErrorKind::InvalidData.into()),
        };
        let value = take(input, value_bytes)?;
        match name.as_slice().cmp(b"HEAD") {
            Ordering::Less => {}
            Ordering::Equal if value_type == 3 => {
                return Ok(Some(Head::Symbolic(String::from_utf8_lossy(value).into())));
            }
            Ordering::Equal => return Ok(Some(Head::Detached)),
            Ordering::Greater => break,
        }
    }
    Ok(None)
}

/// The records of the first block without its restart offsets, or `None` for a table of reflogs only.
fn first_ref_records(table: &[u8], header_bytes: usize) -> Option<&[u8]> {
    let &[b'r', high, middle, low] = table.get(header_bytes..)?.first_chunk()? else { return None };
    let start = header_bytes + 4;
    let Some(block) = table.get(start..u32::from_be_bytes([0, high, middle, low]) as usize) else {
        return table.get(start..);
    };
    let (rest, &restarts) = block.split_last_chunk()?;
    rest.get(..rest.len().checked_sub(3 * usize::from(u16::from_be_bytes(restarts)))?)
}

fn varint(input: &mut &[u8]) -> io::Result<usize> {
    let (value, _) = gix::utils::decode::leb64_from_read(input)?;
    value.try_into().map_err(|_| ErrorKind::InvalidData.into())
}

fn take<'a>(input: &mut &'a [u8], bytes: usize) -> io::Result<&'a [u8]> {
    input.split_off(..bytes).ok_or_else(|| ErrorKind::UnexpectedEof.into())
}
