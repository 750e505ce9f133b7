//! Gives the same bundle to the release's own `juju deploy` and to this crate, and compares the two models.

mod facts;
mod folder;
mod local;
mod published;
mod site;
mod stand_ins;

use crate::charmhub::http;
use crate::operations::support::TestCharm;
