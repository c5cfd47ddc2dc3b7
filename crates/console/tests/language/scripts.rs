use std::io::{self, BufReader, Read};

use tetravox_console::{Script, ScriptError};

const LINES: [&str; 4] = ["# Café ਊ 𝄞", "", "set 0 0 0 stone", "save"];

fn read(bytes: &[u8]) -> Vec<String> {
    Script::new(BufReader::with_capacity(1, bytes)).map(Result::unwrap).collect()
}

#[test]
fn every_encoding_and_line_end_gives_the_same_lines() {
    for (mark, end) in
        ["", "\u{feff}"].into_iter().flat_map(|mark| ["\n", "\r\n", "\r"].map(|end| (mark, end)))
    {
        for last in ["", end] {
            let text = format!("{mark}{}{last}", LINES.join(end));
            assert_eq!(read(text.as_bytes()), LINES);
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_eq!(read(&Vec::from_iter(text.encode_utf16().flat_map(order))), LINES, "{text:?}");
            }
        }
    }
    assert_eq!(read(b"# Caf\xe9\nsave\x1a"), ["# Café", "save"]);
    assert_eq!([read(b""), read(b"\n"), read(b"x")], [vec![], vec![""], vec!["x"]]);
}

struct NotYetTyped;

impl Read for NotYetTyped {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("it waited for the next line")
    }
}

#[test]
fn a_line_is_given_without_waiting_for_the_next() {
    for bytes in [&b"save\n"[..], b"save\r", b"s\0a\0v\0e\0\r\0"] {
        assert_eq!(Script::new(BufReader::new(bytes.chain(NotYetTyped))).next().unwrap().unwrap(), "save");
    }
}

#[test]
fn what_is_not_a_script_is_refused_at_once() {
    let all = |source: &mut dyn Read| Vec::from_iter(Script::new(BufReader::new(source)));
    assert!(matches!(all(&mut io::repeat(b'x'))[..], [Err(ScriptError::TooLong)]));
    assert!(matches!(all(&mut io::repeat(0))[..], [Err(ScriptError::NotText)]));
    assert!(matches!(all(&mut &b"\xff\xfes\0a"[..])[..], [Err(ScriptError::NotText)]));
}
