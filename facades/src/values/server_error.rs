use std::fmt;

use serde_json::Value;

use super::{ErrorCode, Map, Secret, Text};
use crate::secrets::hide_userinfo;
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

    /// Returns the code, or the one that other releases send with the same message.
    pub(crate) fn effective_code(&self) -> Option<ErrorCode> {
        let message = self.message.as_str();
        match &self.code {
            ErrorCode::Unset if message.ends_with("already exists") || message.ends_with("access or greater") => {
                Some(ErrorCode::AlreadyExists)
            }
            ErrorCode::Unset if message.ends_with("not found") || message.ends_with("does not exist") => {
                Some(ErrorCode::NotFound)
            }
            ErrorCode::Unset => None,
            code => Some(code.clone()),
        }
    }

    /// Returns whether the controller asks the client to come back later.
    pub(crate) fn is_busy(&self) -> bool {
        use ErrorCode::{
            ExcessiveContention, MigrationInProgress, NotYetAvailable, Retry, TryAgain, UpgradeInProgress,
        };
        const PHRASES: [&str; 4] =
            ["maintenance in progress", "upgrade in progress", "upgrade is in progress", "migration in progress"];
        match self.code {
            UpgradeInProgress | MigrationInProgress | TryAgain | Retry | ExcessiveContention | NotYetAvailable => true,
            ErrorCode::Unset => PHRASES.iter().any(|phrase| self.message.contains(phrase)),
            _ => false,
        }
    }
}

impl fmt::Display for ServerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&*hide_userinfo(&self.message), self.code.as_str()) {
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
                messages.decode(reader)?;
                // `GetChangesMapArgs` sends an empty message for each step that has no error.
                messages.retain(|message| !message.is_empty());
                self.message = messages.join("\n").into();
                Ok(())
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
