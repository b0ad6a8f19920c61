//! `judge serve`

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::json;

use super::common::{Common, Status};
use crate::base::fault::Result;
use crate::base::files;
use crate::base::message::msg;
use crate::course::SettingsChange;
use crate::course::ledger::Ledger;
use crate::course::manage::{Manager, Tools};
use crate::course::room::accounts::TEACHER;
use crate::course::room::{self, Audience, Services, Sources, demo};
use crate::grading::{Runner, Scheduler};
use crate::report::{marks_folder, serving, terminal};
use crate::sandbox::return_large_blocks;
use crate::server::{App, Events, Listening, Sessions, tls_acceptor};
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Arguments {
    /// The marks folder, with the accounts that `judge accounts` made
    #[arg(long, value_name = "DIR", default_value = "marks")]
    out: PathBuf,
    /// Where to listen; port 0 takes any that is free
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8080")]
    listen: String,
    /// Let the whole room in, on port 8080, and print its address and a QR code
    #[arg(long, conflicts_with = "listen")]
    lan: bool,
    /// The address at which the teacher's switch lets the room in [default: that of each network card]
    #[arg(long, value_name = "IP", conflicts_with = "lan")]
    room_address: Option<std::net::IpAddr>,
    /// Serve this problem; may be repeated [default: the contest in judge.toml, or all]
    #[arg(short, long = "problem", value_name = "ID")]
    problem: Vec<String>,
    /// Start or continue a round, which has its own clock [default: the latest]
    #[arg(long, value_name = "NAME", value_parser = super::grade::round_name)]
    round: Option<String>,
    /// Serve HTTPS with this certificate chain, in PEM
    #[arg(long, value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// The certificate's private key, in PEM
    #[arg(long, value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// Try it out: serve the bundled contest with example accounts, from a temporary folder
    #[arg(long, conflicts_with_all = ["out", "round"])]
    demo: bool,
    #[cfg(feature = "cluster")]
    #[command(flatten)]
    queue: super::worker::Queue,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<Status> {
    let tls = arguments.tls_cert.as_ref().zip(arguments.tls_key.as_ref());
    let tls = tls.map(|(certificate, key)| tls_acceptor(certificate, key)).transpose()?;
    let address = if arguments.lan { "0.0.0.0:8080" } else { &arguments.listen };
    let listening = Listening::open(address, arguments.room_address, tls)?;
    return_large_blocks();
    common.start_jobs()?;
    let demo = arguments.demo.then(demo::make).transpose()?;
    let (start, out) = match &demo {
        Some(demo) => (demo.folder.path().to_owned(), demo.marks.clone()),
        None => (PathBuf::from("."), arguments.out.clone()),
    };

    // A mistake in the workspace is found before a folder is made.
    let workspace = Workspace::open(&start, common.problems.as_deref())?;
    workspace.rules().and_then(|_| workspace.served(&arguments.problem))?;
    let runner = Runner::new(&workspace, &common.options())?;
    runner.sandbox.mode()?;
    let mut ledger = common.open_or_make_marks(&out)?;
    let (folder, sessions) = (files::canonicalize(&out)?, Sessions::open(&out)?);
    ledger.write(|ledger| SettingsChange::of_lang(common.lang).store(ledger))?;
    arguments.tls_key.iter().for_each(|key| runner.sandbox.keep_private(key));
    #[cfg(feature = "cluster")]
    let remote = arguments.queue.workers(&runner, &folder)?;
    #[cfg(not(feature = "cluster"))]
    let remote = None;

    let events = Events::default();
    let (told, told_of_jobs) = (events.clone(), events.clone());
    let scheduler = Arc::new(Scheduler::new(rayon::current_num_threads(), remote)?);
    let sources =
        Sources { start, problems: common.problems.clone(), ids: arguments.problem.clone(), io: common.io };
    let manager = Manager::new(Tools {
        sources: sources.clone(),
        marks: folder.clone(),
        runner: runner.with_other_languages(workspace.languages.clone()),
        scheduler: scheduler.clone(),
        write_reports,
        tell: Box::new(move || told_of_jobs.tell(Audience::Teacher)),
        notify: terminal::notify,
    });
    let services = Services {
        scheduler,
        runner,
        // The teacher's links still make reports on demand.
        write_reports: if demo.is_some() { |_| Ok(()) } else { write_reports },
        tell: Box::new(move |audience| told.tell(audience)),
        notify: terminal::notify,
    };
    let room = room::start(ledger, arguments.round.as_deref(), sources, services)?;

    let (addresses, has_password) = (listening.addresses.clone(), room.hashes().contains_key(TEACHER));
    let (own_url, others, url) = (addresses.own_url(), addresses.urls_for_others(), addresses.url());
    let app = App::new(room, events, sessions, folder.clone(), terminal::lang(), addresses, manager);
    let teacher_url = own_url + &app.setup_path();
    let accounts = demo.as_ref().map_or(&[][..], |demo| &demo.accounts);
    let mut document = json!({ "url": url, "teacher_url": teacher_url, "has_password": has_password });
    if demo.is_some() {
        document["accounts"] = json!(accounts);
    }
    listening
        .serve(app, || common.show(&document, || serving::started(&url, &others, &teacher_url, accounts)))?;
    if demo.is_none() {
        write_reports(&mut Ledger::open(&folder)?)?;
        terminal::note(msg!("wrote-reports", folder));
    }
    Ok(Status::Fine)
}

fn write_reports(ledger: &mut Ledger) -> Result<()> {
    let (_, warnings) = marks_folder::write_all(ledger, terminal::lang())?;
    warnings.into_iter().for_each(terminal::warning);
    Ok(())
}
