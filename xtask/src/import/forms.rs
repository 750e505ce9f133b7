//! Chooses how a new method unwraps its parameters and its reply.

use super::Decisions;
use super::types::Types;
use crate::schema::Sighting;
use crate::shape::compare::fields_of;
use crate::shape::form::Form;
use crate::shape::{Field, Ty, names};
use crate::source;

/// `all` are the method's sightings. A lone key is not unwrapped if one of them has more keys beside it.
pub fn choose(types: &mut Types<'_>, seen: Sighting<'_>, all: &[Sighting<'_>], decisions: &mut Decisions) -> Form {
    let mut form = Form::default();
    match params(seen).as_slice() {
        [] => {}
        [only] if is_always_alone(only, all.iter().map(|other| params(*other))) => {
            form.params_key = Some(only.key.clone());
            form.params = Some(types.unwrapped(&only.ty, seen));
        }
        _ => form.params = Some(types.adopt(&seen.signature.params, None, seen)),
    }

    let Reply { list_key, item, error, content } = Reply::of(seen);
    form.error_key = Some(error.as_ref().map_or_else(|| "error".to_owned(), |error| error.key.clone()));
    form.watcher = watcher(types, seen);
    form.list_key = list_key;
    if form.watcher.is_some() {
        if seen.compare(&types.api, &form).can_grow_to_fit() {
            return form;
        }
        form.watcher = None;
    }
    if content.iter().any(|field| field.name.ends_with("watcher_id")) {
        decisions.insert(format!(
            "{seen}: seems to start a watcher; make it a `watch fn`, and pair the two in the corrections"
        ));
    }
    match (content.as_slice(), &item) {
        ([], Ty::Struct(_) | Ty::Unwrapped(..)) => {}
        ([], _) => {
            form.payload = Some(types.unwrapped(&item, seen));
            form.error_key = None;
        }
        ([only], _)
            if only.name != "error" && is_always_alone(only, all.iter().map(|other| Reply::of(*other).content)) =>
        {
            form.key = Some(only.key.clone());
            form.payload = Some(types.unwrapped(&only.ty, seen));
        }
        _ => {
            form.payload = Some(types.adopt(&item, error.as_ref(), seen));
            form.error_key = error.map(|error| error.key);
        }
    }
    form
}

fn params(seen: Sighting<'_>) -> Vec<Field> {
    fields_of(&seen.signature.params, &seen.facade.structs)
}

fn is_always_alone(field: &Field, mut objects: impl Iterator<Item = Vec<Field>>) -> bool {
    objects.all(|fields| fields.len() < 2 || fields.iter().all(|other| other.key != field.key))
}

/// The watcher that the method starts, if the method's file can name it.
fn watcher(types: &Types<'_>, seen: Sighting<'_>) -> Option<String> {
    let name = names::pascal(seen.signature.watcher.as_ref()?);
    let site = types.source.facades.values().find(|site| site.name == name)?;
    let is_in_reach = !source::is_agent(&site.file) || source::is_agent(&types.source.facades[&seen.facade.name].file);
    (is_in_reach && types.api.watchers.contains_key(&name)).then_some(name)
}

/// A reply, or one item of it if it is only a list of things that can each fail.
struct Reply {
    list_key: Option<String>,
    item: Ty,
    error: Option<Field>,
    content: Vec<Field>,
}

impl Reply {
    fn of(seen: Sighting<'_>) -> Self {
        let split = |item: &Ty, list_key| {
            let mut content = fields_of(item, &seen.facade.structs);
            let error = content.iter().position(Field::is_error).map(|index| content.remove(index));
            Self { list_key, item: item.clone(), error, content }
        };
        let whole = split(&seen.signature.reply, None);
        if let [Field { key, ty: Ty::List(item), .. }] = whole.content.as_slice()
            && whole.error.as_ref().is_none_or(|error| error.key == "error")
        {
            return Some(split(item, Some(key.clone()))).filter(|each| each.error.is_some()).unwrap_or(whole);
        }
        whole
    }
}
