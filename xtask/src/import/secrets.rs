//! Points out the new keys that were declared secret only because of their names.

use super::Decisions;
use crate::schema::corrections::looks_secret;
use crate::shape::api::Api;

pub fn flag_new(before: &Api, after: &Api, decisions: &mut Decisions) {
    let mut flag = |place: String| {
        decisions.insert(format!(
            "{place} looks secret, so it is a `Secret`; if it is not, list it under \"not secrets\" in the corrections \
             and import again from a clean tree"
        ));
    };
    for (name, fields) in &after.structs {
        let new = fields.iter().skip(before.structs.get(name).map_or(0, Vec::len));
        new.filter(|it| it.ty.is_secret() && looks_secret(&it.key))
            .for_each(|it| flag(format!("`{name}.{}`", it.name)));
    }
    for (name, facade) in &after.facades {
        for method in facade.methods.iter().skip(before.facades[name].methods.len()) {
            let form = &method.form;
            for (key, ty) in [(&form.params_key, &form.params), (&form.key, &form.payload)] {
                if let (Some(key), Some(ty)) = (key, ty)
                    && ty.is_secret()
                    && looks_secret(key)
                {
                    flag(format!("{name} `{}`: `{key}`", method.name));
                }
            }
        }
    }
}
