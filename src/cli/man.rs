//! `judge man`

use clap_mangen::Man;

use super::common::Status;
use crate::base::fault::Result;
use crate::report::terminal;

/// One page, with a section for each command.
pub fn run(judge: clap::Command) -> Result<Status> {
    let (judge, mut page) = (judge.disable_help_subcommand(true), Vec::new());
    let whole = Man::new(judge.clone());
    whole.render_title(&mut page)?;
    whole.render_name_section(&mut page)?;
    whole.render_synopsis_section(&mut page)?;
    whole.render_options_section(&mut page)?;
    for command in judge.get_subcommands() {
        let name = format!("judge {}", command.get_name());
        let (own, mut section) =
            (Man::new(command.clone().bin_name(&name).disable_help_flag(true)), Vec::new());
        own.render_synopsis_section(&mut section)?;
        own.render_description_section(&mut section)?;
        own.render_options_section(&mut section)?;
        let section = String::from_utf8_lossy(&section).replace("\n.SH ", "\n.SS ");
        page.extend(format!(".SH \"{}\"\n{section}", name.to_uppercase()).bytes());
    }
    whole.render_extra_section(&mut page)?;
    terminal::print(&String::from_utf8_lossy(&page)).map(|()| Status::Fine)
}
