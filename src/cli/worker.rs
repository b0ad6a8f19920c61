//! `judge worker`, and the options with which `judge grade` hands it work.

use std::path::Path;

use super::common::{Common, Status};
use crate::base::fault::Result;
use crate::base::units::Millis;
use crate::cluster::{self, Coordinator, Server};
use crate::grading::{RemoteSlots, Runner};
use crate::report::terminal;

const CREDENTIALS: &str = "Credentials come from NATS_USER and NATS_PASSWORD, NATS_TOKEN or NATS_CREDS. \
    NATS_CA names the server's certificate, and NATS_CERT and NATS_KEY this machine's.";

#[derive(clap::Args)]
#[command(after_help = CREDENTIALS)]
pub struct Arguments {
    /// The NATS server, such as nats://HOST
    #[arg(long, value_name = "URL")]
    queue: String,
}

#[derive(clap::Args)]
#[group(id = "cluster")]
#[command(next_help_heading = "On many machines")]
pub struct Queue {
    /// Have the workers at this NATS server grade; see `judge worker --help`
    #[arg(long, value_name = "URL")]
    queue: Option<String>,
    /// How long to wait for a worker that fits, or for a lost server, before grading here
    #[arg(long, value_name = "TIME", default_value = "60s", requires = "queue")]
    wait: Millis,
}

impl Queue {
    pub fn workers(&self, runner: &Runner, class: &Path) -> Result<Option<Box<dyn RemoteSlots>>> {
        let Some(address) = &self.queue else { return Ok(None) };
        let server = connect(address, runner)?;
        Ok(Some(Box::new(Coordinator {
            server,
            class: class.into(),
            patience: self.wait.into(),
            notify: terminal::notify,
        })))
    }
}

fn connect(address: &str, runner: &Runner) -> Result<Server> {
    let server = Server::connect(address, terminal::notify)?;
    server.secrets.iter().for_each(|secret| runner.sandbox.keep_private(secret));
    Ok(server)
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<Status> {
    common.start_jobs()?;
    let runner = Runner::new(&common.workspace()?, &common.options())?;
    let server = connect(&arguments.queue, &runner)?;
    runner.sandbox.mode()?;
    cluster::work(&server, runner, common.options(), terminal::notify).map(|()| Status::Fine)
}
