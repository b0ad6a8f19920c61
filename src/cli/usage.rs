//! Mistakes on the command line, which clap can word only in English.

use std::error::Error as _;
use std::path::Path;

use clap::ValueEnum;
use clap::error::{ContextKind, Error, ErrorKind};

use super::common::Status;
use crate::base::fault::Fault;
use crate::base::lang::Lang;
use crate::base::message::{Message, ToMessage, msg};
use crate::report::terminal;
use crate::workspace::Workspace;

/// Prints the mistake, or the help that was asked for, and ends the process.
pub fn refuse(error: &Error) -> ! {
    if let Some(message) = explained(error) {
        terminal::set_lang(wanted_lang());
        if terminal::lang() != Lang::En {
            terminal::error(msg!("usage-see-help", message));
            std::process::exit(Status::Failed as i32);
        }
    }
    error.exit()
}

/// The language, as far as arguments that cannot be parsed show it.
fn wanted_lang() -> Lang {
    let arguments: Vec<_> = std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let words: Vec<_> = arguments.iter().flat_map(|word| word.splitn(2, '=')).collect();
    let value_of = |option: &str| words.windows(2).find(|pair| pair[0] == option).map(|pair| pair[1]);
    let named = value_of("--lang").and_then(|code| Lang::from_str(code, true).ok());
    named
        .or_else(|| Workspace::configured_lang(Path::new(value_of("-C").unwrap_or(".")), None))
        .unwrap_or_else(Lang::of_locale)
}

/// `None` for what is no mistake, such as `--help`.
fn explained(error: &Error) -> Option<Message> {
    let part = |kind| error.get(kind).map(ToString::to_string).filter(|text| !text.is_empty());
    let (argument, value) = (part(ContextKind::InvalidArg), part(ContextKind::InvalidValue));
    let suggested = [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand].into_iter().find_map(part);
    let hint = match (suggested, part(ContextKind::ValidValue)) {
        (Some(name), _) => Some(msg!("did-you-mean", name)),
        (None, choices) => choices.map(|choices| msg!("use-one-of", choices)),
    };
    let own_reason = error.source().and_then(|source| source.downcast_ref::<Fault>());
    Some(match error.kind() {
        ErrorKind::DisplayHelp
        | ErrorKind::DisplayVersion
        | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => return None,
        _ if own_reason.is_some() => own_reason.to_message().about(argument),
        ErrorKind::UnknownArgument => msg!("usage-unknown-argument", argument, hint),
        ErrorKind::InvalidSubcommand => {
            msg!("usage-unknown-command", name = part(ContextKind::InvalidSubcommand), hint)
        }
        ErrorKind::MissingSubcommand => msg!("usage-no-command"),
        ErrorKind::MissingRequiredArgument => msg!("usage-missing", argument),
        ErrorKind::ArgumentConflict => msg!("usage-conflict", argument, other = part(ContextKind::PriorArg)),
        _ if value.is_some() => msg!("usage-bad-value", argument, value, hint),
        _ => msg!("usage-needs-value", argument, hint),
    })
}
