//! Starts and stops machines, as the lab's cloud asks for them.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Result, bail};

#[derive(Debug)]
pub struct Machines {
    lab: PathBuf,
    running: HashMap<u8, Child>,
}

impl Machines {
    pub fn new(lab: &Path) -> Self {
        Self { lab: lab.to_owned(), running: HashMap::new() }
    }

    /// Runs a machine for each instance that has a file named `running`, and for no other.
    pub fn reconcile(&mut self) -> Result<()> {
        let mut wanted = HashSet::new();
        for instance in fs::read_dir(self.lab.join("cloud/instances"))? {
            let instance = instance?;
            if instance.path().join("running").exists() {
                wanted.extend(instance.file_name().to_string_lossy().parse::<u8>());
            }
        }
        for (_, mut machine) in self.running.extract_if(|number, _| !wanted.contains(number)) {
            machine.kill()?;
            machine.wait()?;
        }
        for number in wanted {
            let Some(machine) = self.running.get_mut(&number) else {
                self.running.insert(number, self.boot(number)?);
                continue;
            };
            if let Some(status) = machine.try_wait()? {
                bail!("machine {number} stopped ({status}):\n{}", fs::read_to_string(self.console(number))?);
            }
        }
        Ok(())
    }

    fn boot(&self, number: u8) -> Result<Child> {
        let console = File::create(self.console(number))?;
        let mut unshare = Command::new("unshare");
        unshare.args(["--net", "--mount", "--pid", "--uts", "--ipc", "--fork", "--kill-child"]);
        unshare.arg(self.lab.join("opt/machine/boot")).arg(&self.lab).arg(number.to_string());
        unshare.env_clear().env("PATH", "/usr/sbin:/usr/bin:/sbin:/bin");
        Ok(unshare.stdin(Stdio::null()).stdout(console.try_clone()?).stderr(console).spawn()?)
    }

    fn console(&self, number: u8) -> PathBuf {
        self.lab.join(format!("logs/{number}.console"))
    }
}
