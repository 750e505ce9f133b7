//! A fake Juju controller and test doubles.
