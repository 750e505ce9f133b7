mod shop {
    juju_api_facades::facade! {
        pub(self) struct Hidden {}
        struct Order { pub(self) code: u32 }
    }
}

fn main() {
    let _ = shop::Hidden::default();
    let _ = shop::Order::default().with_code(1);
}
