use serde_json::{Value, json};

use super::{DeltaVerb, Secret, Text};
use crate::topics::deltas::*;
use crate::wire::{DecodeError, Decoded, Reader, Shape, View, Wire};

/// One change that a model-wide watcher reports. It carries the whole entity, not just what changed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Delta {
    /// Whether the entity is there or gone.
    pub verb: DeltaVerb,
    /// The entity, as it now is or last was.
    pub entity: DeltaEntity,
}

impl Delta {
    /// An entity that is new or has changed.
    pub fn change(entity: impl Into<DeltaEntity>) -> Self {
        Self { verb: DeltaVerb::Change, entity: entity.into() }
    }

    /// An entity that is gone.
    pub fn remove(entity: impl Into<DeltaEntity>) -> Self {
        Self { verb: DeltaVerb::Remove, entity: entity.into() }
    }
}

macro_rules! kinds {
    ($($variant:ident($body:ident) = $kind:literal,)*) => {
        /// The subject of a [`Delta`].
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum DeltaEntity {
            $(
                #[doc = concat!("`", $kind, "` on the wire.")]
                $variant(Box<$body>),
            )*
            /// A delta that could not be typed, kept as it came. The rest of its batch is unaffected.
            #[non_exhaustive]
            Untyped {
                /// The kind, if the delta named one.
                kind: Text,
                /// The entity, or the whole delta if it is not `[kind, verb, entity]`.
                body: Secret<Value>,
                /// Why it did not decode. `None` if it is of a kind that this crate does not know.
                problem: Option<Text>,
            },
        }

        impl DeltaEntity {
            /// Returns the kind as it is on the wire, such as `unit`.
            pub fn kind(&self) -> &str {
                match self {
                    $(Self::$variant(_) => $kind,)*
                    Self::Untyped { kind, .. } => kind,
                }
            }

            /// Returns the UUID of the model that the entity is in.
            pub fn model_uuid(&self) -> &str {
                match self {
                    $(Self::$variant(body) => &body.model_uuid,)*
                    Self::Untyped { body, .. } => body.expose()["model-uuid"].as_str().unwrap_or_default(),
                }
            }

            fn empty(kind: &str) -> Self {
                match kind {
                    $($kind => Self::$variant(Box::default()),)*
                    _ => Self::Untyped { kind: kind.into(), body: Secret::default(), problem: None },
                }
            }

            fn body(&self) -> &dyn Wire {
                match self {
                    $(Self::$variant(body) => &**body,)*
                    Self::Untyped { body, .. } => body,
                }
            }

            fn body_mut(&mut self) -> &mut dyn Wire {
                match self {
                    $(Self::$variant(body) => &mut **body,)*
                    Self::Untyped { body, .. } => body,
                }
            }
        }

        $(impl From<$body> for DeltaEntity {
            fn from(body: $body) -> Self {
                Self::$variant(Box::new(body))
            }
        })*

        fn delta_shape(kind: &str) -> Option<Shape> {
            match kind {
                $($kind => Some($body::shape()),)*
                _ => None,
            }
        }
    };
}

kinds! {
    Action(ActionDelta) = "action",
    Annotation(AnnotationDelta) = "annotation",
    Application(ApplicationDelta) = "application",
    ApplicationOffer(ApplicationOfferDelta) = "applicationOffer",
    Block(BlockDelta) = "block",
    Branch(BranchDelta) = "branch",
    Charm(CharmDelta) = "charm",
    Machine(MachineDelta) = "machine",
    Model(ModelDelta) = "model",
    Relation(RelationDelta) = "relation",
    RemoteApplication(RemoteApplicationDelta) = "remoteApplication",
    Unit(UnitDelta) = "unit",
}

impl Default for Delta {
    #[inline]
    fn default() -> Self {
        let entity = DeltaEntity::Untyped { kind: Text::default(), body: Secret::default(), problem: None };
        Self { verb: DeltaVerb::Unset, entity }
    }
}

impl Delta {
    fn decode_typed(&mut self, reader: &mut Reader<'_>) -> Decoded {
        let mut parts = 0;
        reader.list(|reader| {
            parts += 1;
            match parts {
                1 => reader.string().map(|kind| self.entity = DeltaEntity::empty(&kind)),
                2 => self.verb.decode(reader),
                3 => {
                    reader.take_room(size_of_val(self.entity.body()))?;
                    self.entity.body_mut().decode(reader)
                }
                _ => reader.skip(),
            }
        })?;
        if parts < 3 { Err(DecodeError::new("expected [kind, verb, entity]")) } else { Ok(()) }
    }

    #[cold]
    fn decode_untyped(&mut self, reader: &mut Reader<'_>, problem: &DecodeError) -> Decoded {
        let mut whole = Value::Null;
        whole.decode(reader)?;
        let body = whole.get_mut(2).map(Value::take).unwrap_or_else(|| whole.clone());
        let word = |index: usize| whole[index].as_str().unwrap_or_default();
        self.verb = word(1).into();
        self.entity =
            DeltaEntity::Untyped { kind: word(0).into(), body: body.into(), problem: Some(problem.to_string().into()) };
        Ok(())
    }
}

#[diagnostic::do_not_recommend]
impl Wire for Delta {
    fn shape() -> Shape {
        Shape::Delta(delta_shape)
    }

    fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
        let start = reader.clone();
        self.decode_typed(reader).or_else(|problem| {
            *reader = start;
            self.decode_untyped(reader, &problem)
        })
    }

    fn view(&self) -> View<'_> {
        let body = crate::wire::serialize(self.entity.body(), serde_json::value::Serializer).unwrap_or_default();
        View::Formatted { json: json!([self.entity.kind(), self.verb, body]), is_default: false }
    }
}

crate::__serde_by_wire!(Delta);
