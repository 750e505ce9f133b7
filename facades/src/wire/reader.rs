//! A pull parser for JSON.

use std::borrow::Cow;
use std::fmt;

use super::strings::{find_quote_or_escape, is_same, unescape};
use super::{DecodeError, Decoded};

/// Lists and objects may nest this deep, which bounds the stack.
const MAX_DEPTH: u32 = 128;

/// The room that values may take: this much, and so much more for each byte of text. A status takes about three.
const FREE_ROOM: usize = 128 << 20;
const ROOM_PER_BYTE: usize = 16;

/// A position in a JSON text.
#[derive(Clone)]
pub struct Reader<'a> {
    text: &'a str,
    at: usize,
    depth: u32,
    room: usize,
}

/// The kind of value that comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Null,
    Bool,
    Number,
    String,
    List,
    Object,
    Invalid,
}

impl<'a> Reader<'a> {
    /// Runs `read` on a text that must hold one value and nothing after it.
    pub(crate) fn whole<T>(
        text: &'a str,
        read: impl FnOnce(&mut Self) -> Result<T, DecodeError>,
    ) -> Result<T, DecodeError> {
        let room = text.len().saturating_mul(ROOM_PER_BYTE).saturating_add(FREE_ROOM);
        let mut reader = Self { text, at: 0, depth: 0, room };
        let value = read(&mut reader)?;
        match reader.peek() {
            None => Ok(value),
            Some(_) => Err(reader.malformed()),
        }
    }

    /// Counts memory that is about to be used, since the three bytes of `{},` can stand for a struct of a thousand.
    #[inline]
    pub(crate) fn take_room(&mut self, bytes: usize) -> Decoded {
        self.room = self.room.checked_sub(bytes).ok_or_else(out_of_room)?;
        Ok(())
    }

    #[inline]
    fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    /// The next byte that is not white space.
    #[inline]
    fn peek(&mut self) -> Option<u8> {
        match self.text.as_bytes().get(self.at) {
            Some(&byte) if byte > b' ' => Some(byte),
            _ => self.peek_past_space(),
        }
    }

    /// Juju sends no white space.
    #[cold]
    fn peek_past_space(&mut self) -> Option<u8> {
        self.at += self.rest().iter().take_while(|byte| matches!(byte, b' ' | b'\n' | b'\r' | b'\t')).count();
        self.rest().first().copied()
    }

    #[inline]
    fn eat(&mut self, byte: u8) -> bool {
        let found = self.text.as_bytes().get(self.at) == Some(&byte) || self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    #[inline]
    fn eat_word(&mut self, word: &[u8]) -> bool {
        let found = self.peek() == word.first().copied() && self.rest().starts_with(word);
        if found {
            self.at += word.len();
        }
        found
    }

    pub(crate) fn token(&mut self) -> Token {
        match self.peek() {
            Some(b'n') if self.rest().starts_with(b"null") => Token::Null,
            Some(b't' | b'f') if self.clone().eat_word(b"true") || self.clone().eat_word(b"false") => Token::Bool,
            Some(b'-' | b'0'..=b'9') => Token::Number,
            Some(b'"') => Token::String,
            Some(b'[') => Token::List,
            Some(b'{') => Token::Object,
            _ => Token::Invalid,
        }
    }

    /// Takes a `null`, if that is next.
    #[inline]
    pub(crate) fn null(&mut self) -> bool {
        self.eat_word(b"null")
    }

    #[inline]
    pub(crate) fn boolean(&mut self) -> Result<bool, DecodeError> {
        if self.eat_word(b"false") {
            Ok(false)
        } else if self.eat_word(b"true") {
            Ok(true)
        } else {
            Err(self.expected("true or false"))
        }
    }

    /// Takes a number and parses it as a `T`, which `wanted` describes.
    pub(crate) fn number<T: std::str::FromStr>(&mut self, wanted: &str) -> Result<T, DecodeError> {
        if self.token() != Token::Number {
            return Err(self.expected(wanted));
        }
        let is_numeric = |byte: &&u8| matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E');
        let start = self.at;
        self.at += self.rest().iter().take_while(is_numeric).count();
        let parsed = self.text.get(start..self.at).and_then(|digits| digits.parse().ok());
        parsed.ok_or_else(|| DecodeError::out_of_range(wanted))
    }

    /// Takes a number of up to nine digits and no sign that comes at once, as nearly all of Juju's do.
    #[inline]
    pub(crate) fn small_number(&mut self) -> Option<u32> {
        let mut number = 0;
        for (digits, byte) in self.rest().iter().enumerate().take(10) {
            match byte {
                b'0'..=b'9' if digits < 9 => number = number * 10 + u32::from(byte - b'0'),
                b',' | b'}' | b']' if digits > 0 => {
                    self.at += digits;
                    return Some(number);
                }
                _ => break,
            }
        }
        None
    }

    /// Takes a string that comes at once and has no escapes, as nearly all of Juju's do.
    #[inline(always)]
    fn plain_string(&mut self) -> Option<&'a str> {
        let [b'"', inside @ ..] = self.text.as_bytes().get(self.at..)? else { return None };
        let (start, size) = (self.at + 1, find_quote_or_escape(inside));
        if inside.get(size) != Some(&b'"') {
            return None;
        }
        let plain = self.text.get(start..start + size)?;
        self.at = start + size + 1;
        Some(plain)
    }

    pub(crate) fn string(&mut self) -> Result<Cow<'a, str>, DecodeError> {
        if self.peek() != Some(b'"') {
            return Err(self.expected("a string"));
        }
        if let Some(plain) = self.plain_string() {
            return Ok(Cow::Borrowed(plain));
        }
        self.at += 1;
        let (string, end) = unescape(self.text, self.at).ok_or_else(|| self.malformed())?;
        self.at = end;
        Ok(Cow::Owned(string))
    }

    /// Passes the next string to `store`. A `null` is taken and not passed on.
    #[inline]
    pub(crate) fn string_or_null(&mut self, mut store: impl FnMut(&str) -> Decoded) -> Decoded {
        // Go writes every empty field out.
        if self.rest().starts_with(br#""""#) {
            self.at += 2;
            return store("");
        }
        match self.plain_string() {
            Some(plain) => store(plain),
            None => self.unusual_string(&mut store),
        }
    }

    #[cold]
    fn unusual_string(&mut self, store: &mut dyn FnMut(&str) -> Decoded) -> Decoded {
        if self.null() { Ok(()) } else { store(&self.string()?) }
    }

    /// Calls `entry` for each key, which must read that key's value. `null` has no keys.
    #[inline]
    pub(crate) fn object(&mut self, mut entry: impl FnMut(&str, &mut Self) -> Decoded) -> Decoded {
        self.entries(|reader| reader.entry(&mut entry))
    }

    /// Calls `entry` before each key, which must read both the key and its value.
    #[inline]
    pub(super) fn entries(&mut self, mut entry: impl FnMut(&mut Self) -> Decoded) -> Decoded {
        let mut more = self.open(b'{', b'}', "an object")?;
        while more {
            entry(self)?;
            more = self.advance(b'}')?;
        }
        Ok(())
    }

    /// Takes a key, and has `value` read what is under it.
    #[inline]
    pub(super) fn entry(&mut self, value: impl FnOnce(&str, &mut Self) -> Decoded) -> Decoded {
        let unusual;
        let key = match self.plain_string() {
            Some(plain) => plain,
            None => {
                unusual = self.string().map_err(|_| self.malformed())?;
                &unusual
            }
        };
        if !self.eat(b':') {
            return Err(self.malformed());
        }
        value(key, self).map_err(|error| error.under_key(key))
    }

    /// Takes `"key":`, if exactly that comes at once.
    #[inline(always)]
    pub(super) fn eat_key(&mut self, key: &str) -> bool {
        let end = self.at + key.len() + 3;
        let next = self.text.as_bytes().get(self.at..end);
        let found = matches!(next, Some([b'"', inside @ .., b'"', b':']) if is_same(inside, key.as_bytes()));
        if found {
            self.at = end;
        }
        found
    }

    /// Calls `item` for each item, which must read it. `null` has no items.
    #[inline]
    pub(crate) fn list(&mut self, mut item: impl FnMut(&mut Self) -> Decoded) -> Decoded {
        let mut more = self.open(b'[', b']', "a list")?;
        let mut index = 0;
        while more {
            item(self).map_err(|error| error.under_index(index))?;
            index += 1;
            more = self.advance(b']')?;
        }
        Ok(())
    }

    /// Enters a list or object, and says whether anything is in it.
    #[inline]
    fn open(&mut self, opening: u8, closing: u8, wanted: &str) -> Result<bool, DecodeError> {
        if !self.eat(opening) {
            return if self.null() { Ok(false) } else { Err(self.expected(wanted)) };
        }
        if self.eat(closing) {
            return Ok(false);
        }
        self.depth += 1;
        if self.depth > MAX_DEPTH { Err(too_deep()) } else { Ok(true) }
    }

    /// Moves past a comma or the closing bracket, and says whether more follows.
    #[inline]
    fn advance(&mut self, closing: u8) -> Result<bool, DecodeError> {
        if self.eat(b',') {
            Ok(true)
        } else if self.eat(closing) {
            self.depth -= 1;
            Ok(false)
        } else {
            Err(self.malformed())
        }
    }

    /// Passes over one value.
    pub(crate) fn skip(&mut self) -> Decoded {
        match self.token() {
            Token::Null | Token::List => self.list(Self::skip),
            Token::Object => self.object(|_, reader| reader.skip()),
            Token::Bool => self.boolean().map(drop),
            Token::Number if self.small_number().is_some() => Ok(()),
            Token::Number => self.number::<serde_json::Number>("a number").map(drop),
            Token::String => self.string().map(drop),
            Token::Invalid => Err(self.malformed()),
        }
    }

    #[cold]
    pub(crate) fn expected(&mut self, wanted: &str) -> DecodeError {
        let found = match self.token() {
            Token::Null => "null",
            Token::Bool => "a boolean",
            Token::Number => "a number",
            Token::String => "a string",
            Token::List => "a list",
            Token::Object => "an object",
            Token::Invalid => return self.malformed(),
        };
        DecodeError::new(format!("expected {wanted}, found {found}"))
    }

    #[cold]
    pub(crate) fn malformed(&self) -> DecodeError {
        DecodeError::new(format!("not valid JSON at byte {} of {}", self.at, self.text.len()))
    }
}

#[cold]
fn too_deep() -> DecodeError {
    DecodeError::new(format!("nested more than {MAX_DEPTH} levels deep"))
}

#[cold]
fn out_of_room() -> DecodeError {
    DecodeError::new(format!("so many items would take over {ROOM_PER_BYTE} times the text's size in memory"))
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Reader(byte {} of {})", self.at, self.text.len())
    }
}

#[test]
fn the_memory_charged_covers_the_capacity_allocated() {
    use serde_json::Value;

    use super::Wire;

    fn allocated(value: &Value) -> usize {
        match value {
            Value::String(text) => text.capacity(),
            Value::Array(items) => items.capacity() * size_of::<Value>() + items.iter().map(allocated).sum::<usize>(),
            _ => 0,
        }
    }
    for item in ["0", r#""text""#, "[0,0]", "[[0,0,0,0,0]]"] {
        let text = format!("[{}]", [item; 1025].join(","));
        let (mut reader, mut value) = (Reader { text: &text, at: 0, depth: 0, room: usize::MAX }, Value::Null);
        value.decode(&mut reader).unwrap();
        assert!(usize::MAX - reader.room >= allocated(&value), "{item}");
    }
}
