//! Builds elements. Text is only ever set as text, so nothing from the controller can become markup.

use wasm_bindgen::prelude::{Closure, JsCast, UnwrapThrowExt};
use web_sys::{Document, Element, Event};

fn document() -> Document {
    web_sys::window().and_then(|window| window.document()).expect_throw("this runs in a page")
}

/// Returns an element of index.html.
pub fn find<T: JsCast>(selector: &str) -> T {
    document().query_selector(selector).ok().flatten().expect_throw(selector).unchecked_into()
}

pub fn html(name: &str) -> Element {
    document().create_element(name).unwrap_throw()
}

pub fn svg(name: &str) -> Element {
    document().create_element_ns(Some("http://www.w3.org/2000/svg"), name).unwrap_throw()
}

pub trait Build: Sized {
    fn text(self, text: &str) -> Self;
    fn attribute(self, name: &str, value: impl ToString) -> Self;
    /// Replaces the children.
    fn containing(self, children: impl IntoIterator<Item = Element>) -> Self;
    fn on(self, event: &str, handle: impl FnMut() + 'static);
}

impl Build for Element {
    fn text(self, text: &str) -> Self {
        self.set_text_content(Some(text));
        self
    }

    fn attribute(self, name: &str, value: impl ToString) -> Self {
        self.set_attribute(name, &value.to_string()).unwrap_throw();
        self
    }

    fn containing(self, children: impl IntoIterator<Item = Element>) -> Self {
        self.set_text_content(None);
        children.into_iter().for_each(|child| self.append_with_node_1(&child).unwrap_throw());
        self
    }

    fn on(self, event: &str, mut handle: impl FnMut() + 'static) {
        let listener = Closure::<dyn FnMut(Event)>::new(move |event: Event| {
            event.prevent_default();
            handle();
        });
        self.add_event_listener_with_callback(event, listener.into_js_value().unchecked_ref()).unwrap_throw();
    }
}
