//! Which part of an output reached the model.

/// The stretches of whole lines of `output` that are in `text`, the final text that the model got.
///
/// A host shortens a long result by dropping its middle, often in mid-line and with no mark. So this gives all of
/// `output`, or else its start and its end without the two cut lines. It needs no knowledge of the host's notice.
pub fn visible_lines<'a>(output: &'a str, text: &str) -> Vec<&'a str> {
    let (head, tail) = if holds(text, output) {
        (output, "")
    } else {
        let (bytes, text) = (output.as_bytes(), text.as_bytes());
        let agreed = bytes.iter().zip(text).take_while(|(ours, theirs)| ours == theirs).count();
        let head_end = bytes[..agreed].iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        let kept_from = bytes.len() - longest_suffix_in(&bytes[agreed..], &text[agreed..]);
        let cut_line = bytes[kept_from..].iter().position(|&byte| byte == b'\n');
        (&output[..head_end], cut_line.map_or("", |at| &output[kept_from + at + 1..]))
    };
    [head, tail].into_iter().filter(|stretch| !stretch.is_empty()).collect()
}

pub(crate) fn holds(text: &str, output: &str) -> bool {
    text.starts_with(output) || text.contains(output)
}

/// The length of the longest end of `output` that occurs in `text`: Knuth-Morris-Pratt, run backwards.
fn longest_suffix_in(output: &[u8], text: &[u8]) -> usize {
    let needle: Vec<u8> = output.iter().rev().take(text.len()).copied().collect();
    let mut borders = vec![0; needle.len()];
    let advance = |borders: &[usize], mut matched: usize, byte: u8| {
        while matched > 0 && needle.get(matched) != Some(&byte) {
            matched = borders[matched - 1];
        }
        matched + usize::from(needle.get(matched) == Some(&byte))
    };
    for index in 1..needle.len() {
        borders[index] = advance(&borders, borders[index - 1], needle[index]);
    }
    let lengths = text.iter().rev().scan(0, |matched, &byte| {
        *matched = advance(&borders, *matched, byte);
        Some(*matched)
    });
    lengths.max().unwrap_or(0)
}
