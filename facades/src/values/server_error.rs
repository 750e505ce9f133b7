use std::fmt;

use serde_json::Value;

use super::{ErrorCode, Map, Secret, Text};
use crate::wire::{Decoded, Reader, Shape, Token, View, Wire};

/// An error in the controller's own words: its refusal of a call, or of one item of a bulk call.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ServerError {
    /// What went wrong, for people.
    pub message: Text,
    /// What went wrong, for programs. Many errors have no code.
    pub code: ErrorCode,
    /// Details that depend on the code. They can hold macaroons.
    pub info: Secret<Map<Value>>,
}

impl ServerError {
    /// An error without details.
    pub fn new(code: impl Into<ErrorCode>, message: impl Into<Text>) -> Self {
        Self { message: message.into(), code: code.into(), ..Self::default() }
    }

    /// Sets `info`.
    #[must_use]
    pub fn with_info(mut self, info: impl Into<Secret<Map<Value>>>) -> Self {
        self.info = info.into();
        self
    }
}

impl fmt::Display for ServerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.message.as_str(), self.code.as_str()) {
            ("", code) => f.write_str(code),
            (message, code) if message.contains(code) => f.write_str(message),
            (message, code) => write!(f, "{message} ({code})"),
        }
    }
}

impl std::error::Error for ServerError {}

#[diagnostic::do_not_recommend]
impl Wire for ServerError {
    fn shape() -> Shape {
        Shape::Error
    }

    /// A few replies hold just the message, or a list of them, and a few wrap the error in a second `error`.
    fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
        match reader.token() {
            Token::String => self.message.decode(reader),
            Token::List => {
                let mut messages = Vec::<Text>::new();
                messages.decode(reader).map(|()| self.message = messages.join("\n").into())
            }
            _ => reader.object(|key, reader| match key {
                "message" | "Message" => self.message.decode(reader),
                "code" | "Code" => self.code.decode(reader),
                "info" | "Info" => self.info.decode(reader),
                "error" => self.decode(reader),
                _ => reader.skip(),
            }),
        }
    }

    fn view(&self) -> View<'_> {
        let mut json = serde_json::json!({ "message": self.message, "code": self.code });
        if !self.info.expose().is_empty() {
            json["info"] = serde_json::json!(self.info);
        }
        View::Formatted { json, is_default: self.is_placeholder() }
    }

    fn is_placeholder(&self) -> bool {
        self.message.is_empty() && self.code == ErrorCode::Unset && self.info.expose().is_empty()
    }
}

/// A status has room for an error in every unit and machine, and nearly never holds one.
#[diagnostic::do_not_recommend]
impl Wire for Box<ServerError> {
    fn shape() -> Shape {
        Shape::Error
    }

    fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
        ServerError::decode(self, reader)
    }

    fn view(&self) -> View<'_> {
        ServerError::view(self)
    }

    fn is_placeholder(&self) -> bool {
        ServerError::is_placeholder(self)
    }
}

crate::__serde_by_wire!(ServerError);
